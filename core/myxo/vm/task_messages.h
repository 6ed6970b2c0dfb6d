// task_messages.h: what passes between a run and a task. To the host, both are only bytes to carry.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "myxo/vm/options.h"

namespace myxo {

inline constexpr uint32_t kMostNestedTasks = 64;

// The agent goes as its own source text. Compiled alone, it can name nothing of its parent's, so isolation needs no
// checks; and no engine ever loads bytecode that it didn't make.
struct TaskRequest {
  std::string_view source;
  std::string_view declaredName;  // Empty for an anonymous agent.
  uint32_t line = 1;
  std::string_view arguments;  // A list in wire format.
  Limits limits;
  bool isStrict = false;
  uint32_t promoteAt = 0;
  uint64_t seed = 0;
  uint32_t nesting = 0;
  JitMode jit = JitMode::Off;
};

std::string encode(const TaskRequest& request);
TaskRequest decodeTaskRequest(std::string_view bytes);

// A task's report is a list in wire format, with these items. Journals store it, so only ever add to its end.
enum class ReportItem : uint8_t {
  Status,  // "done", "failed" or "limit". A task that was cancelled has "failed".
  Steps,
  PeakBytes,
  Ms,
  Lines,  // What it emitted.
  Code,   // These three are empty if it is done.
  Message,
  Hint,
  Value,  // Its result, or what `fail` was given.
};

}  // namespace myxo
