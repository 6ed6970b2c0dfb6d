#include "myxo/python/generators.h"

#include <algorithm>

#include "myxo/vm/calls.h"

namespace myxo::python {
namespace {

// `kept` goes just below the callee, where the frame and the collector can find it.
Frame& pushHelper(Machine& machine, Value callee, Value kept) {
  Fiber& fiber = *machine.fiber;
  checkDepth(machine);
  const size_t free = fiber.top->registers - fiber.stack.data() + fiber.top->site().registersInUse;
  Frame& frame = pushFrame(machine, fiber, free + 1, callee);
  frame.registers[-2] = kept;
  frame.exit = Exit::RepeatInCaller;
  return frame;
}

Value runningGenerator(const Machine& machine) { return machine.fiber->top->registers[-2]; }

void save(Machine& machine, Value suspended) {
  const Frame& frame = *machine.fiber->top;
  List& saved = *field(suspended, kRegisters).list();
  saved.size = 0;
  pushAll(machine.heap, saved, {frame.registers, frame.site().registersInUse});
  machine.budget.spendOnBytes(saved.view().size_bytes());
  field(suspended, kResumeAt) = Value::fromIndex(static_cast<uint32_t>(frame.pc - frame.function()->code));
  setState(suspended, State::Suspended);
}

void restore(Value suspended, Frame& frame, State state) {
  List& saved = *field(suspended, kRegisters).list();
  std::ranges::copy(saved.view(), frame.registers);
  saved.size = 0;
  frame.pc += field(suspended, kResumeAt).index();
  setState(suspended, state);
}

}  // namespace

void callAndRepeat(Machine& machine, Value function, std::span<const Value> arguments) {
  std::ranges::copy(arguments, pushHelper(machine, function, {}).registers);
}

void suspend(Machine& machine, Kind kind) {
  Heap& heap = machine.heap;
  const Frame& frame = *machine.fiber->top;
  const Value registers = makeList(heap, frame.function()->registerCount);
  const Value suspended = makeRecord(heap, kind,
                                     {frame.callee(),
                                      {},
                                      {},
                                      registers,
                                      kind == Kind::Generator ? makeList(heap, 1) : Value(),
                                      Value::fromIndex(0),
                                      Value::fromIndex(machine.closureCount++)});
  save(machine, suspended);
  leaveFrame(machine, suspended);
}

void resume(Machine& machine, Value generator, State how) {
  if (stateOf(generator) != State::Suspended) fail(Error::ValueError, {"generator already executing"});
  machine.budget.spend(1);
  if (List& items = *field(generator, kItems).list(); field(generator, kTaken).index() == items.size) {
    items.size = 0;
    field(generator, kTaken) = Value::fromIndex(0);
  }
  restore(generator, pushHelper(machine, field(generator, kClosure), generator), how);
}

void yield(Machine& machine, Value item) {
  const Value generator = runningGenerator(machine);
  push(machine.heap, *field(generator, kItems).list(), item);
  if (stateOf(generator) == State::Draining) return;
  save(machine, generator);
  leaveFrame(machine, {});
}

void finish(Machine& machine) {
  setState(runningGenerator(machine), State::Finished);
  leaveFrame(machine, {});
}

void finishBy(Machine& machine, Value exception) {
  const Value generator = runningGenerator(machine);
  setState(generator, State::Finished);
  // What was draining it would already have taken these.
  field(generator, kTaken) = Value::fromIndex(field(generator, kItems).list()->size);
  if (errorOf(exception) == Error::StopIteration) fail(Error::RuntimeError, {"generator raised StopIteration"});
}

void await(Machine& machine, Value& slot) {
  const Value awaited = slot;
  const bool isCoroutine = isA(awaited, Kind::Coroutine);
  if (isUnawaitable(awaited)) fail(Error::TypeError, {"'", typeName(awaited), "' object can't be awaited"});
  if (!isCoroutine && !isA(awaited, Kind::Task)) return;
  if (isCoroutine && stateOf(awaited) != State::Suspended)
    fail(Error::RuntimeError, {"cannot reuse already awaited coroutine"});
  checkDepth(machine);
  Frame& frame = pushFrame(machine, *machine.fiber, &slot - machine.fiber->stack.data(), field(awaited, kClosure));
  if (isCoroutine) restore(awaited, frame, State::Finished);
}

}  // namespace myxo::python
