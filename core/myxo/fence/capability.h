// capability.h: a native as the fence sees it: its name, and the host's own terms for it.
#pragma once

#include <cstdint>
#include <string>

#include "myxo/syntax/bounds.h"

namespace myxo {

// What a call's amount is.
enum class Meter : uint8_t {
  None,   // The first argument if it is a number; otherwise the call counts as 1 toward a `total`.
  Value,  // The first argument.
  Field,  // One key of the first argument.
  Count,  // Always 1.
};

struct Capability {
  std::string name;
  Meter meter = Meter::None;  // With a `max` or a `total`, None is taken as Value.
  std::string field;
  Bounds bounds;
  bool isUnsafe = false;
  bool isSealed = false;         // Its results are. So is that of any call that is passed a sealed value.
  uint32_t fewestArguments = 0;  // Only `check` reads these two.
  uint32_t mostArguments = UINT32_MAX;
  // An MCP tool takes one mesh of named arguments, or its required ones by position.
  bool isTool = false;
  std::vector<std::string> parameterNames;  // By position, as far as they are known. Python's keywords find them here.
  uint32_t fieldPosition = UINT32_MAX;      // Where `field` stands among those.

  [[nodiscard]] bool isMetered() const { return meter != Meter::None || bounds.boundsAmounts(); }
};

// How a call that passed the fence ended.
enum class CallOutcome : uint8_t {
  Returned,
  Threw,         // It may have had its effect all the same.
  NotPerformed,  // The native says that nothing happened.
  Unknown,       // No answer came. It counts as if it had returned.
  NotData,       // It returned something that can't cross, which ends the run.
  // The host refused it for one of these reasons, so it never reached the native.
  NotApproved,
  BadArguments,
  UnsafeRepeat,  // The same call's outcome is unknown.
  OverBudget,    // Of an account, which outlives the run.
  Unaccepted,    // It carries a label that its capability doesn't accept.
};

constexpr bool reachedNative(CallOutcome outcome) { return outcome < CallOutcome::NotApproved; }

}  // namespace myxo
