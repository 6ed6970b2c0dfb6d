// Calls and returns. A call pushes a frame as the interpreter does, and is a WebAssembly call too, but only so many
// nest. Any Handover but `Returned` unwinds them all, which loses nothing, since the frames have everything.
#include <utility>

#include "myxo/jit/instructions.h"
#include "myxo/vm/machine.h"

namespace myxo::jit {
namespace {

I32 fiberOf(FunctionEmitter& out) { return load32(out.machine, offsetof(Machine, fiber)); }

const auto kPlainExit = static_cast<size_t>(Exit::Plain);

void callClosure(FunctionEmitter& out, const Instruction& instruction) {
  const I64 callee = out.bits(instruction.a());
  out.guard(isClosure(callee));
  const I32 function = out.let(fieldOf(callee, offsetof(Closure, function)));
  const I32 callsUntilMemo = out.let(load32(function, offsetof(Function, callsUntilMemo)));
  const I32 fiber = out.let(fiberOf(out));
  const I32 frame = out.let(out.frame + i32(sizeof(Frame)));
  const I32 registers = out.let(out.registers + i32((instruction.a() + 1) * sizeof(Value)));
  const I32 place = out.let(load32(function, offsetof(Function, prototype)) - i32(out.request.prototypes));
  const JitRequest::Unit* likely = std::exchange(out.awaitedCalls[instruction.a()], nullptr);
  if (likely && likely->plainArity != instruction.b()) likely = nullptr;
  if (likely) {
    out.guard(place == i32(likely->prototype * sizeof(Prototype)));
  } else {
    // An agent of another file has a prototype outside this program's.
    out.guard(place < i32(out.request.units.size() * sizeof(Prototype)));
    out.guard(load32(function, offsetof(Function, plainArity)) == i32(instruction.b()));
  }
  const I32 registerCount = likely ? i32(likely->registerCount) : load32(function, offsetof(Function, registerCount));
  out.guard(callsUntilMemo);
  out.guard(out.nestingLeft);
  out.guard(out.frame < load32(fiber, offsetof(Fiber, lastAllowed)));
  out.guard(registerCount * i32(sizeof(Value)) <= load32(fiber, offsetof(Fiber, stackEnd)) - registers);
  takeStep(out);

  out.store(function, offsetof(Function, callsUntilMemo), callsUntilMemo - i32(1));
  out.store(out.frame, offsetof(Frame, pc), i32(out.nextAddress()));
  out.store(fiber, offsetof(Fiber, top), frame);
  out.store(frame, offsetof(Frame, registers), registers);
  out.store(frame, offsetof(Frame, globals), load32(function, offsetof(Function, globals)));
  out.store8(frame, offsetof(Frame, exit), i32(kPlainExit));

  const I32 nestingLeft = out.nestingLeft - i32(1);
  const I32 handover =
      out.let(likely ? call<I32>(functionOf(likely->prototype), out.machine, frame, registers, i32(0), nestingLeft)
                     : callIndirect(kFunctionType, out.machine, frame, registers, i32(0), nestingLeft,
                                    place / i32(sizeof(Prototype))));
  static_assert(Handover::Returned == Handover{});
  out.when(handover, [&] { out.leaveWith(handover); });
  out.reloadRegisters();
}

}  // namespace

bool translateCall(FunctionEmitter& out, const Instruction& instruction) {
  switch (instruction.op()) {
    case Op::Call:
    case Op::PyCall: out.orInterpret([&] { callClosure(out, instruction); }); break;
    case Op::Return:
      out.guard(load8(out.frame, offsetof(Frame, exit)) == i32(kPlainExit));
      out.store(out.registers - i32(sizeof(Value)), 0, out.bits(instruction.a()));
      out.store(fiberOf(out), offsetof(Fiber, top), out.frame - i32(sizeof(Frame)));
      out.leaveWith(i32(static_cast<size_t>(Handover::Returned)));
      break;
    default: return false;
  }
  return true;
}

}  // namespace myxo::jit
