#include "myxo/host/task_run.h"

#include <utility>

#include "base/bytes.h"
#include "base/text.h"
#include "myxo/object/wire.h"
#include "myxo/vm/task_messages.h"

namespace myxo {
namespace {

std::string encodeReport(const Outcome& outcome, double ms, const std::vector<std::string>& lines) {
  std::string bytes;
  ByteWriter out(bytes);
  const auto list = [&](size_t size) {
    out.u8(WireTag::List);
    out.u32(size);
  };
  const auto text = [&](std::string_view value) {
    out.u8(WireTag::String);
    out.text(value);
  };
  const ScriptError error = outcome.error.value_or(ScriptError{});
  const std::string_view failure = error.kind >= FaultKind::Limit ? "limit" : "failed";

  list(static_cast<size_t>(ReportItem::Value) + 1);
  text(outcome.error ? failure : "done");
  for (const double figure : {static_cast<double>(outcome.steps), static_cast<double>(outcome.peakBytes), ms}) {
    out.u8(WireTag::Number);
    out.f64(figure);
  }
  list(lines.size());
  for (const std::string& line : lines) text(line);
  text(error.code);
  text(error.message);
  text(outcome.error ? concat({"it arose on line ", error.begin.line, error.hint.empty() ? "" : "; ", error.hint})
                     : "");
  // Nothing before this has a mesh key, so the value's own key indexes stay right.
  const std::string& value = outcome.error ? error.value : outcome.value;
  if (value.empty()) out.u8(WireTag::Void);
  return bytes += value;
}

}  // namespace

TaskRun::TaskRun(std::string_view request, double nowMs, std::function<bool()> isPastDeadline)
    : isPastDeadline_(std::move(isPastDeadline)) {
  push(request, 0, nowMs);
}

void TaskRun::push(std::string_view request, uint32_t id, double nowMs) {
  const TaskRequest task = decodeTaskRequest(request);
  // A script that reports the agent.
  std::string source = task.declaredName.empty() ? concat({"report ", task.source})
                                                 : concat({task.source, " report ", task.declaredName});
  RunOptions options{.limits = task.limits,
                     .isStrict = task.isStrict,
                     .seed = task.seed,
                     .promoteAt = task.promoteAt,
                     .jit = task.jit,
                     .taskNesting = task.nesting,
                     .taskArguments = std::string(task.arguments),
                     .isPastDeadline = isPastDeadline_};
  auto script = std::make_shared<Script>(std::move(source), std::nullopt, task.line);
  levels_.push_back({std::make_unique<Run>(std::move(script), std::move(options)), id, nowMs});
}

std::string TaskRun::cancel() const {
  Outcome outcome{.error = ScriptError{.code = "cancelled"}};
  for (const Level& level : levels_) outcome.steps += level.run->steps();
  return encodeReport(outcome, 0, {});
}

std::optional<std::string> TaskRun::advance(uint32_t steps, double nowMs) {
  Level& level = levels_.back();
  Run& run = *level.run;
  // The report waits a turn, so that its time includes the last slice.
  if (const Outcome* outcome = run.outcome()) {
    std::string report = encodeReport(*outcome, nowMs - level.startedMs, level.lines);
    const uint32_t id = level.id;
    levels_.pop_back();
    if (levels_.empty()) return report;
    levels_.back().run->answer({Request::Task, id, CallOutcome::Returned, std::move(report)});
    return std::nullopt;
  }

  if (level.clockRequest != 0 || run.nextTimerMs() <= nowMs - level.startedMs) {
    run.answer(clockAnswer(std::exchange(level.clockRequest, 0), nowMs - level.startedMs));
  }
  run.advance(steps);
  std::optional<TaskEvent> nested;
  for (Event& event : std::exchange(run.events(), {})) {
    if (auto* output = std::get_if<OutputEvent>(&event)) level.lines.push_back(std::move(output->text));
    if (const auto* clock = std::get_if<ClockEvent>(&event)) level.clockRequest = clock->id;
    if (auto* task = std::get_if<TaskEvent>(&event)) nested = std::move(*task);
  }
  if (nested && !run.outcome()) push(nested->request, nested->id, nowMs);
  return std::nullopt;
}

}  // namespace myxo
