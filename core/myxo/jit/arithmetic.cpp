// Myxo's operators on numbers, and the builtins on them that have instructions.
#include "myxo/jit/instructions.h"

namespace myxo::jit {
namespace {

// As `quickRemainder`.
F64 remainderOf(FunctionEmitter& out, uint32_t reg, const F64& divisor) {
  const F64 dividend = out.number(reg);
  out.guard(out.bits(reg) < constant(0x1p52));
  const F64 result = out.let(dividend - floored(dividend / divisor) * divisor);
  out.guard(result >= f64(0));
  return result;
}

}  // namespace

F64 requireNumber(FunctionEmitter& out, const F64& result) {
  F64 kept = out.let(result);
  out.guard(kept >= kept);  // NOLINT(misc-redundant-expression): `==` would take two branches.
  return kept;
}

bool translateArithmetic(FunctionEmitter& out, const Instruction& instruction) {
  const auto b = [&] { return out.number(instruction.b()); };
  const auto c = [&] { return out.number(instruction.c()); };
  const auto k = [&] { return f64(instruction.constant().number()); };
  const auto give = [&](const F64& result) {
    const std::string_view operands = operandsOf(instruction.op());
    const uint32_t other = operands == "DBC" ? instruction.c() : instruction.b();
    const bool isSafe = out.isKnownNumber(instruction.b()) && out.isKnownNumber(other) &&
                        (!operands.starts_with("DBK") || instruction.constant().isNumber());
    const F64 kept = isSafe ? result : requireNumber(out, result);
    out.noteNumber(instruction.b());
    out.noteNumber(other);
    out.write(instruction.a(), kept);
  };
  const auto giveForStep = [&](const F64& result) {
    const F64 kept = requireNumber(out, result);
    takeStep(out);
    out.write(instruction.a(), kept);
  };

  switch (instruction.op()) {
    case Op::Add: give(b() + c()); break;
    case Op::Subtract: give(b() - c()); break;
    case Op::Multiply: give(b() * c()); break;
    case Op::Divide:
      out.guard(c() != f64(0));
      give(b() / c());
      break;
    case Op::AddK: give(b() + k()); break;
    case Op::SubtractK: give(b() - k()); break;
    case Op::SubtractFromK: give(k() - b()); break;
    case Op::MultiplyK: give(b() * k()); break;
    case Op::DivideK: give(b() / k()); break;
    case Op::Negate: give(-b()); break;
    case Op::Remainder:
      out.guard((floored(c()) == c()) & (c() >= f64(1)) & (c() <= f64(UINT32_MAX)));
      out.write(instruction.a(), remainderOf(out, instruction.b(), c()));
      break;
    case Op::RemainderK: out.write(instruction.a(), remainderOf(out, instruction.b(), k())); break;
    case Op::Abs: giveForStep(absolute(b())); break;
    case Op::Floor: giveForStep(floored(b())); break;
    case Op::SquareRoot: giveForStep(squareRoot(b())); break;
    case Op::Min:
    case Op::Max:
      requireNumber(out, b());
      giveForStep(select(instruction.op() == Op::Min ? b() <= c() : b() >= c(), b(), c()));
      break;
    default: return false;
  }
  return true;
}

}  // namespace myxo::jit
