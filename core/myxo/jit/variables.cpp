// Registers, globals, captures and cells.
#include "myxo/jit/instructions.h"
#include "myxo/vm/machine.h"

namespace myxo::jit {
namespace {

void taint(FunctionEmitter& out) { out.store8(out.machine, offsetof(Machine, memo) + Memo::offsetOfTaint(), i32(1)); }

void taintIf(FunctionEmitter& out, const I32& condition) {
  out.when(condition, [&] { taint(out); });
}

I64 capture(FunctionEmitter& out, uint32_t index) {
  return load64(load32(out.registers - i32(sizeof(Value))), sizeof(Closure) + index * sizeof(Value));
}

// For a Global or a Cell.
template <typename Binding>
void assign(FunctionEmitter& out, const I32& binding, const I64& value) {
  out.guard(isData(load64(binding, offsetof(Binding, value))));
  out.guard(load8(binding, offsetof(Binding, contract)) == i32(static_cast<size_t>(Type::Any)));
  out.store(binding, offsetof(Binding, value), value);
}

static_assert(sizeof(Type) == 1);

}  // namespace

I32 addressOfGlobal(FunctionEmitter& out, const Instruction& instruction) {
  return out.let(load32(out.frame, offsetof(Frame, globals)) + i32(instruction.wide() * sizeof(Global)));
}

I64 requireGlobal(FunctionEmitter& out, const Instruction& instruction, const I32& global) {
  const auto likely = out.likelyCallees.find(instruction.wide());
  out.awaitedCalls[instruction.a()] = likely == out.likelyCallees.end() ? nullptr : likely->second;
  I64 value = out.let(load64(global, offsetof(Global, value)));
  out.guard(isPresent(value));
  return value;
}

bool translateVariable(FunctionEmitter& out, const Instruction& instruction) {
  const uint32_t a = instruction.a();
  const uint32_t b = instruction.b();
  switch (instruction.op()) {
    case Op::Move: out.move(a, b); break;
    case Op::Load: out.write(a, instruction.constant()); break;
    case Op::GetGlobal: {
      const I32 global = addressOfGlobal(out, instruction);
      const I64 value = requireGlobal(out, instruction, global);
      taintIf(out, isData(value));
      out.store(global, offsetof(Global, strength), load64(global, offsetof(Global, strength)) + i64(1));
      out.write(a, value);
      break;
    }
    case Op::SetGlobal:
      assign<Global>(out, addressOfGlobal(out, instruction), out.bits(a));
      taint(out);
      break;
    case Op::GetCapture:
      out.write(a, capture(out, b));
      taintIf(out, isContainer(out.bits(a)));
      break;
    case Op::GetCapturedCell:
      out.write(a, load64(narrowed(capture(out, b)), offsetof(Cell, value)));
      taintIf(out, isData(out.bits(a)));
      break;
    case Op::GetCell:
      out.write(a, load64(narrowed(out.bits(b)), offsetof(Cell, value)));
      if (instruction.c() != 0) taintIf(out, isData(out.bits(a)));
      break;
    case Op::SetCell:
      assign<Cell>(out, narrowed(out.bits(b)), out.bits(a));
      if (instruction.c() != 0) taint(out);
      break;
    default: return false;
  }
  return true;
}

}  // namespace myxo::jit
