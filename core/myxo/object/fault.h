// fault.h: what goes wrong in a run. It is thrown as a C++ exception as far as the machine's loop, never further.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "myxo/object/objects.h"

namespace myxo {

class Script;
struct Instance;

// From Limit on, they can't be rescued.
enum class FaultKind : uint8_t { Syntax, Runtime, Fail, Fence, Limit, Cancelled, Paused };

struct Place {
  const Script* script = nullptr;
  Span span;
};

// A call that was under way.
struct Caller {
  std::string_view agent;
  Place place;
};

// What became of the capability call that a fault came from. The ledger has the same words.
enum class CallFate : uint8_t { NoCall, Refused, Failed, Unknown };

constexpr std::string_view nameOf(CallFate fate) {
  return std::array<std::string_view, 4>{"", "refused", "failed", "unknown"}[static_cast<size_t>(fate)];
}

struct Fault {
  FaultKind kind = FaultKind::Runtime;
  std::string_view code;  // Always a literal.
  std::string message;
  std::string hint;
  Value value;  // What `fail` was given.
  CallFate fate = CallFate::NoCall;
  bool isFatal = false;         // It can't be rescued, whatever its kind.
  std::optional<Place> place;   // By default, the instruction that was running.
  bool blamesCaller = false;    // A broken contract is the call's fault, and the agent itself can't rescue it.
  bool isExpectation = false;   // Only its test catches it.
  std::vector<Caller> callers;  // Innermost first. Empty until the fault is about to lose its stack.
  uint32_t omittedCallers = 0;
  Instance* missedIn = nullptr;
  std::string_view missedName;  // Looking for what was meant is slow, so it waits until no one has rescued.

  [[nodiscard]] bool endsRun() const { return isFatal || kind >= FaultKind::Limit; }
};

// A fault that a Python exception stands for, so that raising it again loses nothing.
struct CaughtFault : Object {
  static constexpr ObjectKind kKind = ObjectKind::CaughtFault;
  static constexpr uint32_t kBytes = 160;
  Fault fault;
  uint32_t textBytes = 0;
};

[[noreturn]] void raise(FaultKind kind, std::string_view code, std::string_view message, std::string_view hint);

[[noreturn]] inline void raise(std::string_view code, std::string_view message, std::string_view hint) {
  raise(FaultKind::Runtime, code, message, hint);
}

// Printing, comparing and sending recurse on data, so they share this bound.
inline constexpr uint32_t kMaxDataDepth = 1000;
[[noreturn]] void raiseTooDeep();

}  // namespace myxo
