#include "myxo/vm/calls.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "myxo/vm/lists.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

// The code of every stepped builtin's frame. `Next` is where in it to go on.
constinit const std::array kSteppedCode{
    Instruction(Op::Call, kCallee, 1), Instruction(Op::Step), Instruction(Op::Call, kCallee, 2), Instruction(Op::Step),
    Instruction(Op::Return, kCallee),
};
static_assert(static_cast<size_t>(Next::Done) + 1 == std::tuple_size_v<decltype(kSteppedCode)>);

size_t indexOf(const Machine& machine, const Value& slot) { return &slot - machine.fiber->stack.data(); }

Frame& pushFrame(Machine& machine, size_t slot, uint32_t registerCount, const Instruction* code, Global* globals) {
  Fiber& fiber = *machine.fiber;
  fiber.reserve(machine.heap, slot + 1 + registerCount, machine.options.limits.depth);
  fiber.top = &fiber.frames[fiber.depth()];
  return *fiber.top = {code, fiber.stack.data() + slot + 1, globals};
}

void checkDepth(const Machine& machine) {
  if (machine.fiber->depth() <= machine.options.limits.depth) return;
  raise("max-depth", concat({"calls are nested more than ", machine.options.limits.depth, " deep"}),
        "look for recursion that never ends, or use a loop; the host sets `maxDepth`");
}

Frame& pushFrame(Machine& machine, size_t slot, const Function& function) {
  checkDepth(machine);
  return pushFrame(machine, slot, function.registerCount, function.code, function.globals);
}

[[noreturn]] void raiseArity(const Function& function, uint32_t given) {
  const Prototype& prototype = *function.prototype;
  const std::string_view signature = function.instance->script->source().text(prototype.signature);
  raise("argument-count",
        wrongCount(prototype.name, prototype.requiredCount, prototype.hasRest ? kAnyCount : prototype.parameterCount,
                   given),
        concat({"its parameters are ", quote(signature)}));
}

void enterAgent(Machine& machine, Value& slot, uint32_t count) {
  Function& function = *slot.closure()->function;
  const Prototype& prototype = *function.prototype;
  if (count < prototype.requiredCount || (count > prototype.parameterCount && !prototype.hasRest)) {
    raiseArity(function, count);
  }

  const Memo::Call call(&slot, count + size_t{1});
  const bool isDue = function.callsUntilMemo == 0;
  if (!isDue) --function.callsUntilMemo;
  const bool isWatched = isDue && prototype.hasPlainParameters() && Memo::suits(function, call);
  if (const Value known = isWatched ? machine.memo.recall(function, call) : Value::absent(); !known.isAbsent()) {
    slot = known;
    return;
  }

  machine.budget.spend(prototype.toll);
  const uint32_t named = std::min<uint32_t>(count, prototype.parameterCount);
  List* const rest = prototype.hasRest ? makeList(machine.heap, call.subspan(1 + named)) : nullptr;
  Frame& frame = pushFrame(machine, indexOf(machine, slot), function);
  std::fill(frame.registers + named, frame.registers + prototype.parameterCount, Value::absent());
  if (rest) frame.registers[prototype.parameterCount] = rest;
  if (isWatched) machine.memo.beginWatch(frame);
}

void admit(Machine& machine, const Builtin& builtin, Arguments arguments) {
  checkArguments(builtin, arguments);
  machine.memo.taintIf(builtin.hasEffects);
}

void enterBuiltin(Machine& machine, Value& slot, Arguments arguments) {
  const Builtin& builtin = builtinOf(slot);
  if (builtin.call) {
    slot = callBuiltin(machine, builtin, arguments);
    return;
  }
  admit(machine, builtin, arguments);
  // An agent at the depth limit may still use any builtin, but builtins can't recurse past it on their own.
  if (!machine.fiber->top->function()) checkDepth(machine);
  const Instruction* const start = &kSteppedCode[static_cast<size_t>(Next::Again)];
  const Frame& frame = pushFrame(machine, indexOf(machine, slot), kSteppedRegisterCount, start, nullptr);
  std::fill(frame.registers + arguments.size(), frame.registers + kSteppedRegisterCount, Value::absent());
}

Closure* newClosure(Machine& machine, Function& function) {
  const size_t count = function.prototype->captures.size();
  auto* closure = machine.heap.make<Closure>(count * sizeof(Value));
  closure->function = &function;
  closure->captureCount = static_cast<uint32_t>(count);
  closure->serial = machine.closureCount++;
  return closure;
}

}  // namespace

void call(Machine& machine, Value& slot, uint32_t count) {
  const Arguments arguments(&slot + 1, count);
  if (slot.isClosure()) return enterAgent(machine, slot, count);
  if (slot.isBuiltin()) return enterBuiltin(machine, slot, arguments);
  if (slot.isNative()) return machine.gate.call(slot, arguments);
  raise("not-callable", concat({"only an agent can be called, but this is ", describe(slot)}),
        slot.isContainer() ? "read an item with square brackets: `items[0]`"
                           : "check that the name or key holds an agent, and that no `seed` has hidden it");
}

Value callBuiltin(Machine& machine, const Builtin& builtin, Arguments arguments) {
  admit(machine, builtin, arguments);
  return builtin.call(machine, arguments);
}

bool stepBuiltin(Machine& machine) {
  Frame& frame = *machine.fiber->top;
  const Next next = builtinOf(frame.callee()).step(machine, frame.registers);
  if (next == Next::Again) return false;
  frame.pc = &kSteppedCode[static_cast<size_t>(next)];
  return true;
}

void enterFile(Machine& machine, Instance& instance, size_t slot, Exit exit) {
  Function& topLevel = instance.functions.front();
  Closure* closure = newClosure(machine, topLevel);
  Frame& frame = pushFrame(machine, slot, topLevel);
  frame.callee() = closure;
  frame.exit = exit;
}

void makeClosure(Machine& machine, uint32_t prototype, Value& target) {
  const Frame& frame = *machine.fiber->top;
  Closure& maker = *frame.callee().closure();
  Closure* closure = newClosure(machine, maker.function->instance->functions[prototype]);
  target = closure;  // First, because an agent may capture itself.
  Value* captured = closure->captures();
  for (const auto& [isRegister, index] : closure->function->prototype->captures) {
    *captured++ = isRegister ? frame.registers[index] : maker.captures()[index];
  }
}

void leaveFrame(Machine& machine, Value result) {
  const Frame& frame = *machine.fiber->top;
  switch (frame.exit) {
    case Exit::Plain: break;
    case Exit::Memoize:
    case Exit::MemoizeInImpureCaller: machine.memo.endWatch(frame, result); break;
    case Exit::FinishModule: result = machine.modules.finish(*frame.function()->instance); break;
    case Exit::FinishFiber:
      machine.result = result;
      machine.resultPlace = frame.place();
      break;
  }
  frame.callee() = result;
  machine.fiber->pop();
  if (!machine.fiber->top) machine.fiber = nullptr;
}

void abandonFrame(Machine& machine) {
  const Frame& frame = *machine.fiber->top;
  if (frame.exit == Exit::FinishModule) Modules::abandon(*frame.function()->instance);
  machine.memo.abandonWatch(frame);
  machine.fiber->pop();
}

}  // namespace myxo
