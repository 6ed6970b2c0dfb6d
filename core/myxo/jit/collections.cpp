// Myxo's lists, meshes and strings, and the fields that Python shares.
#include "myxo/jit/instructions.h"
#include "myxo/object/budget.h"

namespace myxo::jit {
namespace {

constexpr uint32_t kKeysTried = 4;
constexpr size_t kValueInEntry = offsetof(Mesh::Entry, value);

// As `asIndex`, in two parts.
struct Index {
  Index(FunctionEmitter& out, const F64& number) {
    const F64 shifted = out.let(number + f64(0x1p52));
    isWhole = shifted - f64(0x1p52) == number;
    wide = out.let(bitsOf(shifted) - constant(0x1p52));
  }

  I32 within(FunctionEmitter& out, const I64& sized) const {
    out.guard(isWhole);
    out.guard(wide < widened(countIn(sized)));
    return narrowed(wide);
  }

  I32 isWhole;
  I64 wide;
};

I32 entryFor(FunctionEmitter& out, const I64& mesh, const F64& key) {
  I32 entry = out.let(call<I32>(functionOf(Helper::Entry), mesh, bitsOf(key)));
  out.guard(entry);
  return entry;
}

void getIndex(FunctionEmitter& out, const Instruction& instruction) {
  const I64 subject = out.bits(instruction.b());
  const F64 key = out.number(instruction.c());
  const Index index(out, key);
  const auto give = [&](const I64& value) { out.write(instruction.a(), value); };
  const auto fromText = [&] {
    out.guard(isAscii(subject));
    give(asciiCharacter(out, subject, index.within(out, subject)));
  };
  out.either(
      isList(subject), [&] { give(load64(addressOfItem(subject, index.within(out, subject)))); },
      [&] {
        out.either(isString(subject), fromText, [&] { give(load64(entryFor(out, subject, key), kValueInEntry)); });
      });
}

void setIndex(FunctionEmitter& out, const Instruction& instruction) {
  const I64 subject = out.bits(instruction.a());
  const F64 key = out.number(instruction.b());
  const I64 value = out.bits(instruction.c());
  out.either(
      isList(subject),
      [&] {
        out.guard(hasNoTwin(subject));
        const Index index(out, key);
        out.guard(index.isWhole);
        const auto atEnd = [&] {
          out.guard((index.wide == widened(countIn(subject))) & hasSpareRoom(subject));
          append(out, subject, value);
        };
        out.either(
            index.wide < widened(countIn(subject)),
            [&] { out.store(addressOfItem(subject, narrowed(index.wide)), 0, value); }, atEnd);
      },
      [&] { out.store(entryFor(out, subject, key), kValueInEntry, value); });
}

// The entry where the instruction last found its key. The interpreter keeps that guess up to date.
I32 fieldIn(FunctionEmitter& out, uint32_t reg, const Instruction& instruction) {
  const I64 mesh = out.bits(reg);
  out.guard(isMesh(mesh));
  const I32 place = out.let(load16(i32(out.address() + Instruction::offsetOfC())));
  out.guard(place < fieldOf(mesh, offsetof(Mesh, used)));
  I32 entry = out.let(addressOfEntry(mesh, place));
  out.guard(load64(entry, offsetof(Mesh::Entry, key)) == constant(instruction.constant()));
  return entry;
}

void requireUnchained(FunctionEmitter& out, const I64& mesh) {
  out.guard(fieldOf(mesh, offsetof(Mesh, capacity)) <= i32(Mesh::kLargestScanned));
}

// As `entryByAddress`, for the first few entries.
void matchKey(FunctionEmitter& out, const Instruction& instruction) {
  const I64 mesh = out.bits(instruction.a());
  const I64 key = constant(instruction.constant());
  requireUnchained(out, mesh);
  out.guard(countIn(key) < i32(kBytesPerStep));
  const I32 used = out.let(fieldOf(mesh, offsetof(Mesh, used)));
  const auto entry = out.let(fieldOf(mesh, offsetof(Mesh, entries)));
  const Body::Label found = out.beginBlock();
  for (uint32_t place = 0; place < kKeysTried; ++place) {
    out.guard(i32(place) < used);
    out.branchIf(found, load64(entry, offsetof(Mesh::Entry, key)) == key);
    out.set(entry, entry + i32(sizeof(Mesh::Entry)));
  }
  out.guard(i32(0));
  out.end();
  out.write(instruction.b(), load64(entry, kValueInEntry));
}

void addField(FunctionEmitter& out, const Instruction& instruction) {
  const I64 mesh = out.bits(instruction.a());
  const I32 used = out.let(fieldOf(mesh, offsetof(Mesh, used)));
  requireUnchained(out, mesh);
  out.guard(used != fieldOf(mesh, offsetof(Mesh, capacity)));
  const I32 entry = out.let(addressOfEntry(mesh, used));
  out.store(entry, offsetof(Mesh::Entry, key), constant(instruction.constant()));
  out.store(entry, kValueInEntry, out.bits(instruction.b()));
  out.store(narrowed(mesh), offsetof(Mesh, used), used + i32(1));
  out.store(narrowed(mesh), offsetof(Sized, size), countIn(mesh) + i32(1));
}

I64 requireUnsharedList(FunctionEmitter& out, uint32_t reg) {
  I64 list = out.bits(reg);
  out.guard(isList(list));
  out.guard(hasNoTwin(list));
  return list;
}

void removeItem(FunctionEmitter& out, const Instruction& instruction) {
  const I64 list = requireUnsharedList(out, instruction.b());
  const auto add = [&](size_t field, size_t amount) {
    out.store(narrowed(list), field, fieldOf(list, field) + i32(amount));
  };
  const I32 size = out.let(countIn(list));
  out.guard(size);
  takeStep(out);
  const bool isShift = instruction.op() == Op::Shift;
  out.write(instruction.a(), load64(addressOfItem(list, isShift ? i32(0) : size - i32(1))));
  add(offsetof(Sized, size), -1);
  if (!isShift) return;
  out.when(size != i32(1), [&] {
    add(offsetof(List, front), 1);
    add(offsetof(List, capacity), -1);
    add(offsetof(List, items), sizeof(Value));
  });
}

}  // namespace

I64 asciiCharacter(FunctionEmitter& out, const I64& string, const I32& index) {
  const I32 character = load8(fieldOf(string, offsetof(String, bytes)) + index);
  return widened(i32(out.request.asciiStrings) + character * i32(sizeof(String))) | i64(tagOf<const String>());
}

void append(FunctionEmitter& out, const I64& list, const I64& item) {
  const I32 size = out.let(countIn(list));
  out.store(addressOfItem(list, size), 0, item);
  out.store(narrowed(list), offsetof(Sized, size), size + i32(1));
}

bool translateCollection(FunctionEmitter& out, const Instruction& instruction) {
  const uint32_t a = instruction.a();
  const uint32_t b = instruction.b();
  switch (instruction.op()) {
    case Op::GetIndex: out.orInterpret([&] { getIndex(out, instruction); }); break;
    case Op::SetIndex: out.orInterpret([&] { setIndex(out, instruction); }); break;
    case Op::GetItem:
      out.guard(isList(out.bits(b)));
      out.guard(i32(instruction.c()) < countIn(out.bits(b)));
      out.write(a, load64(addressOfItem(out.bits(b), i32(instruction.c()))));
      break;
    case Op::GetField:
    case Op::PyGetField:
      out.orInterpret([&] { out.write(a, load64(fieldIn(out, b, instruction), kValueInEntry)); });
      break;
    case Op::SetField:
    case Op::PySetField:
      out.orInterpret([&] {
        const I32 entry = fieldIn(out, a, instruction);
        out.store(entry, kValueInEntry, out.bits(b));
      });
      break;
    case Op::JumpUnlessKey: out.orInterpret([&] { matchKey(out, instruction); }); break;
    case Op::AddField: out.orInterpret([&] { addField(out, instruction); }); break;
    case Op::Length: {
      const I64 subject = out.bits(b);
      out.guard(isSized(subject));
      takeStep(out);
      const I32 field = select(isString(subject), i32(offsetof(String, length)), i32(offsetof(Sized, size)));
      out.write(a, fromSigned(widened(load32(narrowed(subject) + field))));
      break;
    }
    case Op::Push: {
      const I64 list = requireUnsharedList(out, b);
      out.guard(hasSpareRoom(list));
      takeStep(out);
      append(out, list, out.bits(instruction.c()));
      out.move(a, b);
      break;
    }
    case Op::Pop:
    case Op::Shift: removeItem(out, instruction); break;
    case Op::ToText: out.guard(out.bits(a) < i64(tagOf<List>())); break;
    default: return false;
  }
  return true;
}

}  // namespace myxo::jit
