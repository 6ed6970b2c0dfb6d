// envelopes.h: the engine's messages that are not types of the core itself.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "myxo/analysis/plan.h"
#include "myxo/host/run.h"

namespace myxo::messages {

struct ScriptMessage {
  std::optional<std::string> file;
  std::string source;
  bool isPython = false;
};

struct TimedAnswer {
  Answer answer;
  Timing timing;
};

struct Stop {
  StopReason reason = StopReason::Cancelled;
  std::string_view detail;
  uint32_t blamedCall = 0;
};

struct Turn {
  std::span<const Event> events;
  bool isWaiting = false;
  uint64_t resumptions = 0;
  double nextTimerMs = 0;
  bool isHot;
  const Outcome* outcome = nullptr;
};

struct Compiled {
  std::optional<ScriptError> error;
};

struct Finding : ScriptError {
  Severity severity = Severity::Error;
};

struct Checked {
  std::vector<Finding> findings;
};

using NamedBound = decltype(Plan::bounds)::value_type;

}  // namespace myxo::messages
