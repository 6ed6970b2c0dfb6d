// options.h: everything that a host decides about a run before it starts.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "myxo/fence/fence.h"

namespace myxo {

// What stands for "no limit": large enough never to be reached, and small enough to add to.
inline constexpr uint64_t kNoLimit = uint64_t{1} << 60;

struct Limits {
  uint64_t steps = 50'000'000;
  uint64_t memory = uint64_t{64} << 20;
  uint64_t output = uint64_t{1} << 20;
  uint32_t depth = 500;
  uint32_t callsInFlight = 16;
};

enum class JitMode : uint8_t { Off, WhenHot, Always };

struct RunOptions {
  Limits limits;
  std::vector<Capability> capabilities;
  FenceRules fenceRules;
  std::string globals;  // A mesh in wire format, or empty.
  bool canLoadModules = false;
  bool isStrict = false;
  bool runsTests = false;
  bool showsGlobals = false;  // The host will ask for the living mesh.
  bool isRecorded = false;    // The host keeps every answer, so each stays charged to the run.
  uint64_t seed = 0;
  uint32_t promoteAt = 2;
  JitMode jit = JitMode::Off;
  // For a task: how deep it is, from 1, and a list in wire format to call what the script reports with.
  uint32_t taskNesting = 0;
  std::string taskArguments;
  // The core has no clock. A host checks its deadline between slices; this is asked within a very long operation.
  std::function<bool()> isPastDeadline;
  // For tests: a collection at every allocation shows any object that C++ holds unrooted.
  bool collectsAlways = false;
};

}  // namespace myxo
