// events.h: what a run tells or asks its host. Views are good for as long as the run lives.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/source.h"
#include "myxo/fence/capability.h"
#include "myxo/object/fault.h"
#include "myxo/object/sealed.h"

namespace myxo {

// The main script may have none.
using FileName = std::optional<std::string_view>;

struct StackEntry {
  std::string_view agent;  // Empty at a file's top level.
  FileName file;
  Position position;
};

// A fault that nothing rescued, ready to show.
struct ScriptError {
  FaultKind kind = FaultKind::Runtime;
  std::string_view code;
  std::string message;
  std::string hint;
  std::string value;  // What `fail` was given, in wire format. Empty if there is none, or it is no data or too large.
  FileName file;
  Position begin;
  Position end;
  std::string excerpt;
  std::vector<StackEntry> stack;  // Innermost first.
  uint32_t omittedFrames = 0;     // From the middle of `stack`.
};

// One emitted line, with its newline. Only the last of a Python script may have none.
struct OutputEvent {
  std::string text;
};

// A ledger entry. Unless it was refused, it is also the request to make the call: see Answer.
struct CallEvent {
  uint32_t seq = 0;
  std::string_view name;
  std::string arguments;  // A list in wire format; empty if there were none that could cross.
  std::optional<double> amount;
  FileName file;
  uint32_t line = 0;
  std::optional<std::string> refusal;
  Seals seals;  // Those in its arguments.
};

// The script, or its result, now has what these sealed values hold.
struct RevealEvent {
  Seals seals;
};

// A request for a module: see Answer.
struct LoadEvent {
  uint32_t id = 0;
  std::string path;
  FileName fromKey;  // None for the main script.
};

struct TestBeginEvent {
  std::string name;
};

struct TestEndEvent {
  std::string name;
  std::unique_ptr<ScriptError> error;
};

// A request for the time: see Answer. The host should answer at once.
struct ClockEvent {
  uint32_t id = 0;
};

// A request to give these bytes to a TaskRun, on any thread, and to answer with its report.
struct TaskEvent {
  uint32_t id = 0;
  std::string_view agent;
  FileName file;
  uint32_t line = 0;
  std::string request;
};

// No task up to this one is wanted any more. Each must still be answered, so that its steps can be charged.
struct CancelTasksEvent {
  uint32_t upTo = 0;
};

using Event = std::variant<OutputEvent, CallEvent, LoadEvent, TestBeginEvent, TestEndEvent, ClockEvent, TaskEvent,
                           CancelTasksEvent, RevealEvent>;

enum class Request : uint8_t { Call, Load, Clock, Task };

// The host's answer to a request.
struct Answer {
  Request request = Request::Call;
  uint32_t id = 0;  // For a call, its `seq`.
  CallOutcome outcome = CallOutcome::Returned;
  // In wire format. If it Returned: a call's result, a module's `[key, source]`, the milliseconds since any fixed
  // moment, or a task's report. Otherwise a string that says why.
  std::string data;
  bool isDropped = false;  // The ledger has only a digest of a call's result.
};

}  // namespace myxo
