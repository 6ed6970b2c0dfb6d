// Myxo's conditions and loops.
#include <functional>

#include "myxo/jit/instructions.h"
#include "myxo/vm/machine.h"

namespace myxo::jit {
namespace {

I64 requireNoHandle(FunctionEmitter& out, uint32_t reg) {
  I64 value = out.bits(reg);
  if (!out.isKnownNumber(reg)) out.guard(!isHandle(value));
  return value;
}

// With a NaN or a non-number, neither relation holds.
template <typename Jumps, typename GoesOn>
void compareToConstant(FunctionEmitter& out, const Instruction& instruction) {
  const F64 a = out.number(instruction.a());
  const F64 k = f64(instruction.constant().number());
  out.jumpIf(Jumps()(a, k));
  out.guard(GoesOn()(a, k));
  out.noteNumber(instruction.a());
}

template <typename Jumps, typename GoesOn>
void compareRegisters(FunctionEmitter& out, const Instruction& instruction) {
  const F64 a = out.number(instruction.a());
  const F64 b = out.number(instruction.b());
  out.jumpIf(Jumps()(a, b));
  out.when(!GoesOn()(a, b), [&] { out.jumpIf(Jumps()(orderOf(out, bitsOf(a), bitsOf(b)), f64(0))); });
}

void jumpByEquality(FunctionEmitter& out, const Instruction& instruction, bool wanted) {
  const I64 a = out.bits(instruction.a());
  const I64 b = out.bits(instruction.b());
  const auto jumpBy = [&](const I32& isEqual) { out.jumpIf(wanted ? isEqual : !isEqual); };
  const auto onOthers = [&] { jumpBy(equalityOf(out, a, b)); };
  if (const auto known = out.constantIn(instruction.b()); known && !known->isNumber()) return onOthers();
  out.either(isNumber(a) & isNumber(b), [&] { jumpBy(fromBits(a) == fromBits(b)); }, onOthers);
}

void jumpUnlessList(FunctionEmitter& out, const Instruction& instruction) {
  const I64 list = requireNoHandle(out, instruction.a());
  const I32 size = i32(instruction.b());
  out.jumpIf(!isList(list));
  out.jumpIf(instruction.op() == Op::JumpUnlessList ? countIn(list) != size : countIn(list) < size);
}

void nextOfRange(FunctionEmitter& out, const Instruction& instruction) {
  const uint32_t range = instruction.a();
  const F64 count = out.number(range + 2);
  const F64 item = out.let(out.number(range) + count);
  out.when(item < out.number(range + 1), [&] {
    takeStep(out);
    out.write(range + 2, count + f64(1));
    out.write(instruction.b(), item);
    out.jump();
  });
}

void nextOfWalk(FunctionEmitter& out, const Instruction& instruction) {
  const I64 walked = out.bits(instruction.a());
  const I32 index = narrowed(out.bits(instruction.a() + 1));
  const auto goOnWith = [&](const I64& item) {
    out.when(index < countIn(walked), [&] {
      takeStep(out);
      out.write(instruction.a() + 1, widened(index + i32(1)));
      out.write(instruction.b(), item);
      out.jump();
    });
  };
  out.either(
      isList(walked), [&] { goOnWith(load64(addressOfItem(walked, index))); },
      [&] {
        out.guard(isString(walked));
        out.guard(isAscii(walked));
        goOnWith(asciiCharacter(out, walked, index));
      });
}

}  // namespace

void takeStep(FunctionEmitter& out) {
  constexpr size_t kFuel = offsetof(Machine, budget) + Budget::offsetOfFuel();
  const I64 fuel = out.let(load64(out.machine, kFuel));
  out.guard(isSignedLess(i64(0), fuel));
  out.store(out.machine, kFuel, fuel - i64(1));
}

I32 equalityOf(FunctionEmitter& out, const I64& a, const I64& b) {
  out.guard(!isHandle(a));
  out.guard(!isHandle(b));
  auto isEqual = out.let(a == b);
  out.when((a != b) & isString(a) & isString(b), [&] {
    const I32 size = out.let(countIn(a));
    out.guard(size < i32(kBytesPerStep));
    out.when(size == countIn(b), [&] {
      out.when(!size | (firstByteOf(a) == firstByteOf(b)),
               [&] { out.set(isEqual, call<I32>(functionOf(Helper::SameBytes), a, b)); });
    });
  });
  return isEqual;
}

F64 orderOf(FunctionEmitter& out, const I64& a, const I64& b) {
  out.guard(isString(a) & isString(b));
  out.guard(countIn(a) - i32(1) < i32(kBytesPerStep - 1));
  out.guard(countIn(b));
  const I64 difference = out.let(widened(firstByteOf(a)) - widened(firstByteOf(b)));
  out.guard((difference != i64(0)) | (a == b));
  return fromSigned(difference);
}

I32 truthOf(FunctionEmitter& out, const I64& value) {
  // Read as a double, whatever is no number is not 0.
  auto truth = out.let(((value | i64(2)) != constant(Value::fromBool(false))) & (fromBits(value) != f64(0)));
  out.when(isSized(value), [&] { out.set(truth, countIn(value)); });
  return truth;
}

bool translateJump(FunctionEmitter& out, const Instruction& instruction) {
  using Less = std::less<>;
  using AtMost = std::less_equal<>;
  using Greater = std::greater<>;
  using AtLeast = std::greater_equal<>;
  const uint32_t a = instruction.a();
  const auto isConstant = [&] {
    requireNoHandle(out, a);
    return out.number(a) == f64(instruction.constant().number());
  };

  switch (instruction.op()) {
    case Op::Jump: out.jump(); break;
    case Op::JumpIf: out.jumpIf(truthOf(out, requireNoHandle(out, a))); break;
    case Op::JumpUnless: out.jumpIf(!truthOf(out, requireNoHandle(out, a))); break;
    case Op::JumpIfEqual: jumpByEquality(out, instruction, true); break;
    case Op::JumpUnlessEqual: jumpByEquality(out, instruction, false); break;
    case Op::JumpIfEqualK: out.jumpIf(isConstant()); break;
    case Op::JumpUnlessEqualK: out.jumpIf(!isConstant()); break;
    case Op::JumpIfPassed: out.jumpIf(isPresent(out.bits(a))); break;
    case Op::JumpUnlessList:
    case Op::JumpUnlessLongList: jumpUnlessList(out, instruction); break;
    case Op::JumpUnlessMesh: out.jumpIf(!isMesh(requireNoHandle(out, a))); break;

    case Op::JumpIfLess: compareRegisters<Less, AtLeast>(out, instruction); break;
    case Op::JumpUnlessLess: compareRegisters<AtLeast, Less>(out, instruction); break;
    case Op::JumpIfAtMost: compareRegisters<AtMost, Greater>(out, instruction); break;
    case Op::JumpUnlessAtMost: compareRegisters<Greater, AtMost>(out, instruction); break;
    case Op::JumpIfLessK:
    case Op::JumpUnlessAtLeastK: compareToConstant<Less, AtLeast>(out, instruction); break;
    case Op::JumpIfAtLeastK:
    case Op::JumpUnlessLessK: compareToConstant<AtLeast, Less>(out, instruction); break;
    case Op::JumpIfAtMostK:
    case Op::JumpUnlessGreaterK: compareToConstant<AtMost, Greater>(out, instruction); break;
    case Op::JumpIfGreaterK:
    case Op::JumpUnlessAtMostK: compareToConstant<Greater, AtMost>(out, instruction); break;

    case Op::Loop: takeStep(out), out.jump(); break;
    case Op::RepeatBegin: out.guard(isNumber(out.bits(a))), out.jump(); break;
    case Op::RepeatNext:
      out.when(out.number(a) > f64(0), [&] {
        takeStep(out);
        out.write(a, out.number(a) - f64(1));
        out.jump();
      });
      break;
    case Op::RangeBegin:
      requireNumber(out, out.number(a));
      requireNumber(out, out.number(a + 1));
      out.write(a + 2, Value(0.0));
      out.jump();
      break;
    case Op::RangeNext: nextOfRange(out, instruction); break;
    case Op::WalkNext: nextOfWalk(out, instruction); break;
    default: return false;
  }
  return true;
}

}  // namespace myxo::jit
