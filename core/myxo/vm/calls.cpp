#include "myxo/vm/calls.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "myxo/object/lists.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

// The code of every stepped builtin's frame. `Next` is where in it to go on.
constinit const std::array kSteppedCode{
    Instruction(Op::Call, kCallee, 1),      Instruction(Op::Step),  //
    Instruction(Op::Call, kCallee, 2),      Instruction(Op::Step),  //
    Instruction(Op::Return, kCallee),                               //
    Instruction(Op::CallWithList, kCallee), Instruction(Op::Step),
};

const Instruction* steppedCodeAt(Next next) { return &kSteppedCode[static_cast<size_t>(next)]; }

size_t indexOf(const Machine& machine, const Value& slot) { return &slot - machine.fiber->stack.data(); }

// A frame in the running fiber, with `arguments` in the first registers, and the rest up to `count` absent.
Frame& pushCall(Machine& machine, Value& slot, Value callee, Arguments arguments, uint32_t count) {
  const bool isInPlace = arguments.data() == &slot + 1;
  Frame& frame = pushFrame(machine, *machine.fiber, indexOf(machine, slot), callee);
  if (!isInPlace) std::ranges::copy(arguments, frame.registers);
  std::fill(frame.registers + arguments.size(), frame.registers + count, Value::absent());
  return frame;
}

void checkArity(const Function& function, uint32_t given) {
  const Prototype& prototype = *function.prototype;
  const uint32_t most = prototype.hasRest ? kAnyCount : prototype.parameterCount;
  if (given >= prototype.requiredCount && given <= most) return;
  raise("argument-count", wrongCount(prototype.name, prototype.requiredCount, most, given),
        concat({"its parameters are ", quote(function.instance->script->source().text(prototype.signature))}));
}

void enterAgent(Machine& machine, Value& slot, Arguments arguments) {
  Function& function = *slot.closure()->function;
  const Prototype& prototype = *function.prototype;
  checkArity(function, static_cast<uint32_t>(arguments.size()));

  const bool isDue = function.callsUntilMemo == 0;
  if (!isDue) --function.callsUntilMemo;
  const bool mayMemoize = isDue && prototype.hasPlainParameters() && arguments.data() == &slot + 1;
  const Memo::Call call(&slot, mayMemoize ? arguments.size() + 1 : 1);
  const bool isWatched = mayMemoize && Memo::suits(function, call);
  if (const Value known = isWatched ? machine.memo.recall(function, call) : Value::absent(); !known.isAbsent()) {
    slot = known;
    return;
  }

  machine.budget.spend(prototype.extraSteps);
  checkDepth(machine);
  const size_t named = std::min<size_t>(arguments.size(), prototype.parameterCount);
  List* const rest = prototype.hasRest ? makeList(machine.heap, arguments.subspan(named)) : nullptr;
  Frame& frame = pushCall(machine, slot, slot, arguments.first(named), prototype.parameterCount);
  if (rest) frame.registers[prototype.parameterCount] = rest;
  if (isWatched) machine.memo.beginWatch(frame);
}

void admit(Machine& machine, const Builtin& builtin, Arguments arguments) {
  checkArguments(builtin, arguments);
  machine.memo.taintIf(builtin.hasEffects);
}

void enterStepped(Machine& machine, Value& slot, Value builtin, Arguments arguments) {
  // An agent at the depth limit may still use any builtin, but builtins can't recurse past it on their own.
  if (!machine.fiber->top->function()) checkDepth(machine);
  pushCall(machine, slot, builtin, arguments, kSteppedRegisterCount);
}

void enterBuiltin(Machine& machine, Value& slot, Arguments arguments) {
  const Builtin& builtin = builtinOf(slot);
  const bool walksList = builtin.step && !arguments.empty() && arguments.size() <= 2 && arguments[0].isList();
  if (builtin.call && !walksList) {
    machine.operation.deliver(callBuiltin(machine, builtin, arguments), slot);
  } else {
    admit(machine, builtin, arguments);
    enterStepped(machine, slot, slot, arguments);
  }
}

void enterRouter(Machine& machine, Value& slot, Arguments arguments) {
  machine.memo.taint();
  enterStepped(machine, slot, valueOf(EngineBuiltin::Router),
               std::array{slot, Value(makeList(machine.heap, arguments))});
}

}  // namespace

Frame& pushFrame(Machine& machine, Fiber& fiber, size_t slot, Value callee) {
  const Function* function = callee.isClosure() ? callee.closure()->function : nullptr;
  const uint32_t registerCount = function ? function->registerCount : kSteppedRegisterCount;
  fiber.reserve(machine.heap, slot + 1 + registerCount, machine.options.limits.depth);
  Value* const registers = fiber.stack.data() + slot + 1;
  registers[-1] = callee;
  fiber.top = &fiber.frames[fiber.depth()];
  return *fiber.top = function ? Frame{function->code, registers, function->globals}
                               : Frame{steppedCodeAt(Next::Again), registers};
}

void checkDepth(const Machine& machine) {
  if (machine.fiber->depth() <= machine.options.limits.depth) return;
  raise("max-depth", concat({"calls are nested more than ", machine.options.limits.depth, " deep"}),
        "look for recursion that never ends, or use a loop; the host sets `maxDepth`");
}

void checkCallable(Value callee, uint32_t argumentCount) {
  if (callee.isClosure()) checkArity(*callee.closure()->function, argumentCount);
  if (callee.isCallable()) return;
  raise("not-callable", concat({"only an agent can be called, but this is ", describe(callee)}),
        callee.isContainer() ? "read an item with square brackets: `items[0]`"
                             : "check that the name or key holds an agent, and that no `seed` has hidden it");
}

void call(Machine& machine, Value& slot, Arguments arguments) {
  if (slot.isClosure()) return enterAgent(machine, slot, arguments);
  if (slot.isBuiltin()) return enterBuiltin(machine, slot, arguments);
  checkCallable(slot, 0);
  if (slot.native()->router) return enterRouter(machine, slot, arguments);
  machine.capabilityCalls.call(slot, arguments);
}

Value callBuiltin(Machine& machine, const Builtin& builtin, Arguments arguments) {
  admit(machine, builtin, arguments);
  return builtin.call(machine, arguments);
}

bool stepBuiltin(Machine& machine) {
  Frame& frame = *machine.fiber->top;
  const Next next = builtinOf(frame.callee()).step(machine, frame.registers);
  if (next == Next::Again) return false;
  frame.pc = steppedCodeAt(next);
  return true;
}

const Instruction* handlerOfBuiltin(const Frame& frame) {
  const bool isCalling = frame.pc == steppedCodeAt(Next::CallWithList) + 1;
  return isCalling && builtinOf(frame.callee()).catchesFailures ? frame.pc : nullptr;
}

void startFiber(Machine& machine, Fiber& fiber, Value starter, Arguments registers) {
  Frame& frame = pushFrame(machine, fiber, 0, starter);
  frame.exit = Exit::FinishFiber;
  std::fill(std::ranges::copy(registers, frame.registers).out, fiber.stackEnd, Value::absent());
}

void enterModule(Machine& machine, Instance& instance, Value& slot) {
  checkDepth(machine);
  pushCall(machine, slot, newClosure(machine, instance.functions.front()), {}, 0).exit = Exit::FinishModule;
}

Closure* newClosure(Machine& machine, Function& function) {
  const size_t count = function.prototype->captures.size();
  auto* closure = machine.heap.make<Closure>(count * sizeof(Value));
  closure->function = &function;
  closure->captureCount = static_cast<uint32_t>(count);
  closure->serial = machine.closureCount++;
  return closure;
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
    case Exit::RepeatInCaller: machine.fiber->repeatsInstruction = true; break;
    case Exit::FinishFiber:
      machine.endPlace = machine.here();
      if (machine.fiber == machine.scheduler.main()) machine.mainEnd = machine.endPlace.span;
      return machine.scheduler.finish(result);
  }
  frame.callee() = result;
  machine.fiber->pop();
}

void abandonFrame(Machine& machine) {
  const Frame& frame = *machine.fiber->top;
  if (frame.exit == Exit::FinishModule) machine.modules.abandon(*frame.function()->instance);
  machine.memo.abandonWatch(frame);
  machine.fiber->pop();
}

}  // namespace myxo
