#include "myxo/vm/tasks.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "myxo/object/lists.h"
#include "myxo/vm/calls.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/output.h"
#include "myxo/vm/print.h"
#include "myxo/vm/task_messages.h"

namespace myxo {
namespace {

constexpr uint32_t kMostAtOnce = 16;
// For the round trip, and for compiling the agent.
constexpr uint64_t kStepsPerTask = 200;

Value itemOf(std::span<const Value> report, ReportItem item) { return report[static_cast<size_t>(item)]; }
std::string_view textOf(std::span<const Value> report, ReportItem item) {
  return itemOf(report, item).string()->view();
}
uint64_t figureOf(std::span<const Value> report, ReportItem item) {
  return static_cast<uint64_t>(itemOf(report, item).number());
}

}  // namespace

Value makeTask(Machine& machine, Value agent, std::span<const Value> arguments) {
  if (!agent.isClosure()) {
    raise("operand-type",
          concat({"a task runs an agent that the script wrote, but this is ",
                  agent.isCallable() ? preview(agent) : describe(agent)}),
          "write `dispatch f(x)`, where `f` uses only its arguments, builtins and itself");
  }
  checkCallable(agent, static_cast<uint32_t>(arguments.size()));
  const Wire copied = encodeArguments(machine.heap, arguments, nameOfAgent(agent), Numbers::FiniteOnly);
  auto* task = machine.heap.make<Task>(copied.bytes.size());
  task->function = agent.closure()->function;
  task->argumentBytes = static_cast<uint32_t>(copied.bytes.copy(task->arguments(), copied.bytes.size()));
  return Value::fromHandle(task);
}

void Tasks::run(Value tasks, Value& slot, OnFailure onFailure) {
  constexpr std::string_view kForm = "write `gather [dispatch f(1), dispatch f(2)]`";
  machine_.memo.taint();
  if (!tasks.isList())
    raise("operand-type", concat({"`gather` needs a list of tasks, but got ", describe(tasks)}), kForm);
  const std::span<const Value> items = tasks.list()->view();
  machine_.budget.spendOnBytes(items.size_bytes());
  for (const Value item : items) {
    if (typeOf(item) != Type::Task)
      raise("operand-type", concat({"`gather` needs tasks, but its list holds ", describe(item)}), kForm);
  }
  if (machine_.options.taskNesting == kMostNestedTasks) {
    raise("max-depth", concat({"tasks are nested more than ", kMostNestedTasks, " deep"}),
          "gather once, at the top; inside a task, tasks run in turn anyway");
  }

  const auto count = static_cast<uint32_t>(items.size());
  tasks_ = tasks.list();  // Nothing runs that could change it.
  slot = results_ = makeFilledList(machine_.heap, count, Value::absent());
  lines_ = makeFilledList(machine_.heap, count, {});
  durations_.assign(count, 0);
  failure_.reset();
  onFailure_ = onFailure;
  nextIndex_ = 0;
  width_ = machine_.options.taskNesting > 0 ? 1 : std::min(count, kMostAtOnce);
  seed_ = splitMix(machine_.randomState);
  fiber_ = machine_.fiber;
  // A nested task that had to run twice would make the work grow with every level.
  if (machine_.options.taskNesting > 0) machine_.heap.collectForRoom();
  launchMore();
  machine_.scheduler.parkAlone();
  if (count == 0) end();
}

void Tasks::launchMore() {
  while (running_.size() < width_ && (!toRepeat_.empty() || nextIndex_ < tasks_->size)) {
    const bool isRepeat = !toRepeat_.empty();
    // Garbage of the parent's must not be why a task doesn't fit.
    if (width_ == 1 && isRepeat) machine_.heap.collectForRoom();
    launch(isRepeat ? toRepeat_.extract(toRepeat_.begin()).value() : nextIndex_++, isRepeat);
  }
}

void Tasks::launch(uint32_t index, bool isRepeat) {
  Task& task = *tasks_->items[index].as<Task>();
  const Prototype& prototype = *task.function->prototype;
  const Source& source = task.function->instance->script->source();
  const RunOptions& options = machine_.options;
  TaskRequest request{.source = source.text(prototype.span),
                      .declaredName = prototype.isAnonymous ? "" : prototype.name,
                      .line = source.line(prototype.span.begin),
                      .arguments = {task.arguments(), task.argumentBytes},
                      .isStrict = options.isStrict,
                      .promoteAt = options.promoteAt,
                      .seed = mixHash(seed_, index),
                      .nesting = options.taskNesting + 1,
                      .jit = options.jit};
  if (!isRepeat) {
    machine_.budget.spend(kStepsPerTask + request.source.size() / kSourceBytesPerStep);
    machine_.budget.spendOnBytes(task.argumentBytes);
  }
  const uint64_t share = machine_.heap.room() / width_;
  // A task that is listed many times over would otherwise have its arguments copied past the limit.
  if (task.argumentBytes > share && width_ > 1) {
    width_ /= 2;
    toRepeat_.insert(index);
    return;
  }
  request.limits = {options.limits.steps - machine_.budget.steps(), share,
                    options.limits.output - machine_.outputBytes - heldOutputBytes_, options.limits.depth};
  machine_.ask(TaskEvent{++requestCount_, prototype.name, task.function->instance->script->name(), request.line,
                         encode(request)});
  running_.emplace(requestCount_, Lease{index, width_, width_ == 1 && (isRepeat || options.taskNesting > 0)});
}

bool Tasks::answer(uint32_t id, CallOutcome outcome, Value report) {
  const auto node = running_.extract(id);
  if (!node) return false;
  if (isCancelling_) {
    if (outcome == CallOutcome::Returned) machine_.budget.spend(figureOf(report.list()->view(), ReportItem::Steps));
    if (running_.empty()) end();
    return false;
  }
  if (outcome == CallOutcome::Returned) {
    accept(node.mapped(), report.list()->view());
  } else {
    noteFailure(report.string()->view(), "the task's own code was not at fault, so it may work if tried again", {});
  }
  if (!failure_ || onFailure_ == OnFailure::GoOn) launchMore();
  if (running_.empty()) {
    end();
  } else if (failure_ && onFailure_ == OnFailure::Raise) {
    isCancelling_ = true;
    machine_.events.emplace_back(CancelTasksEvent{requestCount_});
  }
  return true;
}

void Tasks::accept(Lease lease, std::span<const Value> report) {
  if (textOf(report, ReportItem::Code) == "max-memory" && !lease.isAllThereIs) {
    width_ = std::clamp(lease.width / 2, 1U, width_);
    toRepeat_.insert(lease.index);
    return;
  }
  const Value lines = itemOf(report, ReportItem::Lines);
  lines_->items[lease.index] = lines;
  for (const Value line : lines.list()->view()) heldOutputBytes_ += line.string()->size;
  durations_[lease.index] = itemOf(report, ReportItem::Ms).number();
  machine_.heap.notePeakElsewhere(figureOf(report, ReportItem::PeakBytes));

  const std::string_view status = textOf(report, ReportItem::Status);
  if (status == "limit" || heldOutputBytes_ > machine_.options.limits.output - machine_.outputBytes) flushOutput();
  machine_.budget.spend(figureOf(report, ReportItem::Steps));
  if (status == "limit") raiseLimit(report);
  if (status == "done") {
    results_->items[lease.index] = itemOf(report, ReportItem::Value);
  } else {
    noteFailure(textOf(report, ReportItem::Message), textOf(report, ReportItem::Hint),
                itemOf(report, ReportItem::Value));
  }
}

void Tasks::noteFailure(std::string_view message, std::string_view hint, Value value) {
  if (failure_) return;
  const std::string_view verb = onFailure_ == OnFailure::Raise ? "gather: " : "";
  failure_ = {FaultKind::Runtime, "task-failed", concat({verb, message}), std::string(hint), value};
}

// A task's limits are only what was left of the run's, so the error speaks of the run's.
void Tasks::raiseLimit(std::span<const Value> report) {
  const std::string_view code = textOf(report, ReportItem::Code);
  if (code == "max-steps") machine_.budget.raiseLimit();
  if (code == "max-memory") machine_.heap.raiseLimit();
  if (code == "max-output") raiseOutputLimit(machine_);
  raise(FaultKind::Limit, code == "timeout" ? "timeout" : "colliding-keys", textOf(report, ReportItem::Message),
        textOf(report, ReportItem::Hint));
}

void Tasks::flushOutput() {
  heldOutputBytes_ = 0;
  for (Value& lines : lines_->view()) {
    if (lines.isVoid()) continue;
    for (const Value line : std::exchange(lines, {}).list()->view()) emitLine(machine_, line.string()->view());
  }
}

void Tasks::dropBatch() {
  if (!running_.empty()) machine_.events.emplace_back(CancelTasksEvent{requestCount_});
  isCancelling_ = false;
  running_.clear();
  toRepeat_.clear();
  heldOutputBytes_ = 0;
  tasks_ = results_ = lines_ = nullptr;
}

void Tasks::end() {
  flushOutput();
  dropBatch();
  if (failure_ && onFailure_ == OnFailure::Raise) {
    machine_.scheduler.wakeWith(*fiber_, std::move(*failure_));
    failure_.reset();
  } else {
    machine_.scheduler.wake(*fiber_);
  }
}

void Tasks::trace(Tracer& tracer) const {
  for (Object* list : {tasks_, results_, lines_}) tracer.mark(list);
  if (failure_) tracer.mark(failure_->value);
}

}  // namespace myxo
