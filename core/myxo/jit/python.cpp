// Python's instructions, after python_cases.inc and python_shortcuts.h.
#include <functional>

#include "myxo/jit/instructions.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/shortcuts.h"

namespace myxo::jit {
namespace {

using python::Kind;

constexpr uint32_t kMostCleared = 16;

I32 flavor(Kind kind) { return i32(static_cast<size_t>(kind)); }

// A register that may hold an int or a float. Most operations have a constant for one, whose kind is known here.
struct Real {
  Real(FunctionEmitter& out, uint32_t reg) : bits(out.bits(reg)), known(out.constantIn(reg)) {}

  [[nodiscard]] bool mayBeInt() const { return !known || python::isSmallInt(*known); }
  [[nodiscard]] I32 isInt() const { return known ? i32(mayBeInt() ? 1 : 0) : isSmallInt(bits); }
  [[nodiscard]] I64 integer() const { return smallIntOf(bits); }

  // As `quickFloat`.
  F64 asFloat(FunctionEmitter& out) const {
    if (known) return mayBeInt() ? f64(static_cast<double>(python::smallIntOf(*known))) : fromBits(bits);
    auto number = out.let(fromBits(bits));
    out.when(isInt(), [&] { out.set(number, fromSigned(integer())); });
    return number;
  }

  I64 bits;
  std::optional<Value> known;
};

void byKind(FunctionEmitter& out, const Real& a, const Real& b, const FunctionEmitter::Action& onInts,
            const FunctionEmitter::Action& otherwise) {
  a.mayBeInt() && b.mayBeInt() ? out.either(a.isInt() & b.isInt(), onInts, otherwise) : otherwise();
}

I32 fitsSmallInt(const I64& number) { return number + i64(python::kSmallIntLimit) < i64(2 * python::kSmallIntLimit); }

template <typename Operation>
void calculate(FunctionEmitter& out, const Instruction& instruction) {
  const Real b(out, instruction.b());
  const Real c(out, instruction.c());
  const auto result = out.let(i64(0));
  const auto onInts = [&] {
    if constexpr (std::is_same_v<Operation, std::multiplies<>>)
      out.guard(absolute(fromSigned(b.integer()) * fromSigned(c.integer())) < f64(0x1p62));
    const I64 exact = out.let(Operation()(b.integer(), c.integer()));
    out.guard(fitsSmallInt(exact));
    out.set(result, smallInt(exact));
  };
  byKind(out, b, c, onInts,
         [&] { out.set(result, bitsOf(requireNumber(out, Operation()(b.asFloat(out), c.asFloat(out))))); });
  out.write(instruction.a(), result);
}

template <typename Operation>
void divideInts(FunctionEmitter& out, const Instruction& instruction) {
  const I64 b = smallIntOf(out.bits(instruction.b()));
  const I64 c = smallIntOf(out.bits(instruction.c()));
  out.guard(b < i64(python::kSmallIntLimit));
  out.guard(c - i64(1) < i64(python::kSmallIntLimit - 1));
  out.write(instruction.a(), smallInt(Operation()(b, c)));
}

// Small ints are in the order of their bits.
template <typename Relation>
void jumpByRelation(FunctionEmitter& out, const Instruction& instruction, bool wanted) {
  const Real a(out, instruction.a());
  const Real b(out, instruction.b());
  const auto jumpBy = [&](const I32& truth) { out.jumpIf(wanted ? truth : !truth); };
  const auto onStrings = [&] {
    if constexpr (std::is_same_v<Relation, std::equal_to<>>) {
      // Myxo's shortcut takes a long string as equal to itself, and Python's does not.
      out.guard(isString(a.bits) & isString(b.bits));
      out.guard(countIn(a.bits) < i32(kBytesPerStep));
      jumpBy(equalityOf(out, a.bits, b.bits));
    } else {
      jumpBy(Relation()(orderOf(out, a.bits, b.bits), f64(0)));
    }
  };
  const auto onOthers = [&] {
    const F64 x = a.asFloat(out);
    const F64 y = b.asFloat(out);
    out.either((x <= y) | (x > y), [&] { jumpBy(Relation()(x, y)); }, onStrings);
  };
  byKind(out, a, b, [&] { jumpBy(Relation()(a.bits, b.bits)); }, onOthers);
}

void jumpByTruth(FunctionEmitter& out, const Instruction& instruction, bool wanted) {
  const I64 value = out.bits(instruction.a());
  out.guard(!isHandle(value));
  out.when(isList(value), [&] { out.guard(flavorOf(value) <= flavor(Kind::Tuple)); });
  const I32 truth = select(value != constant(python::smallInt(0)), truthOf(out, value), i32(0));
  out.jumpIf(wanted ? truth : !truth);
}

void requireSequence(FunctionEmitter& out, const I64& value, Kind last = Kind::Tuple) {
  out.guard(isList(value));
  out.guard(flavorOf(value) <= flavor(last));
}

I32 indexInto(FunctionEmitter& out, const I64& sized, const I64& key) {
  out.guard(smallIntOf(key) < widened(countIn(sized)));
  return narrowed(key);
}

I32 dictEntry(FunctionEmitter& out, const I64& dict, const I64& key) {
  I32 entry = out.let(call<I32>(functionOf(Helper::DictEntry), dict, key));
  out.guard(entry);
  return entry;
}

void getItem(FunctionEmitter& out, const Instruction& instruction) {
  const I64 subject = out.bits(instruction.b());
  const I64 key = out.bits(instruction.c());
  const auto give = [&](const I64& value) { out.write(instruction.a(), value); };
  const auto fromSequence = [&] {
    out.guard(flavorOf(subject) <= flavor(Kind::Tuple));
    give(load64(addressOfItem(subject, indexInto(out, subject, key))));
  };
  const auto fromText = [&] {
    out.guard(isAscii(subject));
    give(asciiCharacter(out, subject, indexInto(out, subject, key)));
  };
  out.either(isList(subject), fromSequence, [&] {
    out.either(isString(subject), fromText,
               [&] { give(load64(dictEntry(out, subject, key), offsetof(Mesh::Entry, value))); });
  });
}

void setItem(FunctionEmitter& out, const Instruction& instruction) {
  const I64 subject = out.bits(instruction.a());
  const I64 key = out.bits(instruction.b());
  const I64 value = out.bits(instruction.c());
  const auto inList = [&] {
    out.guard(flavorOf(subject) == flavor(Kind::List));
    out.store(addressOfItem(subject, indexInto(out, subject, key)), 0, value);
  };
  out.either(isList(subject), inList,
             [&] { out.store(dictEntry(out, subject, key), offsetof(Mesh::Entry, value), value); });
}

// For a range that counts up, a list or a tuple.
void next(FunctionEmitter& out, const Instruction& instruction) {
  const uint32_t cursor = instruction.a();
  const I64 source = out.bits(cursor);
  const I64 place = out.bits(cursor + 1);
  const auto goOnIf = [&](const I32& hasItem, const I64& item, const I64& nextPlace) {
    takeStep(out);
    out.when(hasItem, [&] {
      out.write(instruction.b(), item);
      out.write(cursor + 1, nextPlace);
      out.jump();
    });
  };
  const auto ofRange = [&] {
    const I64 step = smallIntOf(out.bits(cursor + 2));
    out.guard(isSignedLess(i64(0), step));
    out.guard(isSmallInt(place + step));
    goOnIf(place < source, place, place + step);
  };
  out.either(isSmallInt(source), ofRange, [&] {
    requireSequence(out, source);
    goOnIf(smallIntOf(place) < widened(countIn(source)), load64(addressOfItem(source, narrowed(place))),
           place + i64(1));
  });
}

void tryBuiltin(FunctionEmitter& out, const Instruction& instruction) {
  const uint32_t a = instruction.a();
  const I64 subject = out.bits(a + 1);
  out.guard(out.bits(a) == constant(instruction.constant()));
  if (instruction.op() == Op::PyTryLength) {
    requireSequence(out, subject);
    takeStep(out);
    out.write(a, smallInt(widened(countIn(subject))));
  } else {
    requireSequence(out, subject, Kind::List);
    out.guard(countIn(subject) < fieldOf(subject, offsetof(List, capacity)));
    takeStep(out);
    append(out, subject, out.bits(a + 2));
    out.write(a, Value());
  }
  out.jump();
}

}  // namespace

bool translatePython(FunctionEmitter& out, const Instruction& instruction) {
  const uint32_t a = instruction.a();
  const uint32_t b = instruction.b();
  switch (instruction.op()) {
    case Op::PyGetGlobal: out.write(a, requireGlobal(out, instruction, addressOfGlobal(out, instruction))); break;
    case Op::PySetGlobal: out.store(addressOfGlobal(out, instruction), offsetof(Global, value), out.bits(a)); break;
    case Op::PyClear:
      if (b > kMostCleared) return false;
      for (uint32_t i = 0; i < b; ++i) out.write(a + i, Value::absent());
      break;
    case Op::PyCheckBound: out.guard(isPresent(out.bits(a))); break;

    case Op::PyAdd:
    case Op::PyAddTo: calculate<std::plus<>>(out, instruction); break;
    case Op::PySubtract:
    case Op::PySubtractFrom: calculate<std::minus<>>(out, instruction); break;
    case Op::PyMultiply:
    case Op::PyMultiplyBy: calculate<std::multiplies<>>(out, instruction); break;
    case Op::PyDivide: {
      const F64 divisor = Real(out, instruction.c()).asFloat(out);
      out.guard(divisor != f64(0));
      out.write(a, requireNumber(out, Real(out, b).asFloat(out) / divisor));
      break;
    }
    case Op::PyFloorDivide: divideInts<std::divides<>>(out, instruction); break;
    case Op::PyModulo: divideInts<std::modulus<>>(out, instruction); break;

    case Op::PyJumpIf: jumpByTruth(out, instruction, true); break;
    case Op::PyJumpUnless: jumpByTruth(out, instruction, false); break;
    case Op::PyJumpIfEqual: jumpByRelation<std::equal_to<>>(out, instruction, true); break;
    case Op::PyJumpUnlessEqual: jumpByRelation<std::equal_to<>>(out, instruction, false); break;
    case Op::PyJumpUnlessLess: jumpByRelation<std::less<>>(out, instruction, false); break;
    case Op::PyJumpUnlessAtMost: jumpByRelation<std::less_equal<>>(out, instruction, false); break;
    case Op::PyJumpUnlessGreater: jumpByRelation<std::greater<>>(out, instruction, false); break;
    case Op::PyJumpUnlessAtLeast: jumpByRelation<std::greater_equal<>>(out, instruction, false); break;
    case Op::PyJumpIfIs:
    case Op::PyJumpUnlessIs:
      out.guard(!isHandle(out.bits(a)));
      out.jumpIf(instruction.op() == Op::PyJumpIfIs ? out.bits(a) == out.bits(b) : out.bits(a) != out.bits(b));
      break;
    case Op::PyJumpIfSized:
      requireSequence(out, out.bits(a));
      out.jumpIf(countIn(out.bits(a)) == i32(b));
      break;
    case Op::PyNext: out.orInterpret([&] { next(out, instruction); }); break;

    case Op::PyGetItem: out.orInterpret([&] { getItem(out, instruction); }); break;
    case Op::PySetItem: out.orInterpret([&] { setItem(out, instruction); }); break;
    case Op::PyMethod:
      if (static_cast<Kind>(instruction.c()) != Kind::List) return false;
      requireSequence(out, out.bits(a + 1), Kind::List);
      out.write(a, instruction.constant());
      break;
    case Op::PyTryLength:
    case Op::PyTryAppend: out.orInterpret([&] { tryBuiltin(out, instruction); }); break;
    default: return false;
  }
  return true;
}

}  // namespace myxo::jit
