// The interpreter's inner loop. Rules for editing it:
// 1. Call nothing that isn't inlined: one call makes the compiler keep `pc` and `r` in memory for every instruction.
// 2. A case ends in `continue` once it has done its work, or in `break`, having changed nothing, to give up.
// 3. It must do exactly what interpreter.cpp would have done, steps included.
#include <bit>
#include <cmath>
#include <utility>

#include "myxo/vm/interpreter.h"
#include "myxo/vm/lists.h"
#include "myxo/vm/machine.h"

namespace myxo {
namespace {

// A whole number from 0 up as itself, and anything else as more than any size. Adding 2^52 leaves the integer in the
// low bits, which is much faster than WebAssembly's checked conversion.
uint64_t asIndex(Value value) {
  const double shifted = value.number() + 0x1p52;
  return shifted - 0x1p52 == value.number() ? std::bit_cast<uint64_t>(shifted) - std::bit_cast<uint64_t>(0x1p52)
                                            : UINT64_MAX;
}

// `divisor` must be whole and above 0. Negative if this can't give the exact result: WebAssembly has no `fmod`.
double quickRemainder(Value dividend, double divisor) {
  if (dividend.bits() >= Value(0x1p52).bits()) return -1;
  return dividend.number() - std::floor(dividend.number() / divisor) * divisor;
}

Mesh::Entry* rememberedEntry(Value subject, const Instruction& instruction) {
  if (!subject.isMesh() || instruction.c() >= subject.mesh()->used) return nullptr;
  Mesh::Entry& entry = subject.mesh()->entries[instruction.c()];
  return entry.key.is(instruction.constant()) ? &entry : nullptr;
}

// Whether `==` on these two is the same as comparing their bits.
bool isEqualByBits(Value a, Value b) {
  return !a.isString() || !b.isString() || a.is(b) || a.string()->size != b.string()->size;
}

}  // namespace

// A result that isn't NaN proves that both operands were numbers: see value.h.
#define ARITHMETIC(name, expression)                            \
  case Op::name:                                                \
    if (const double result = (expression); result == result) { \
      r[pc->a()] = result;                                      \
      pc += sizeOf(Op::name);                                   \
      continue;                                                 \
    }                                                           \
    break

#define JUMP_IF(name, condition)                               \
  if (condition) {                                             \
    pc += static_cast<int32_t>(sizeOf(Op::name)) + pc->wide(); \
    continue;                                                  \
  }

// With a NaN or a non-number, neither test holds.
#define COMPARISON(name, jumps, goesOn) \
  case Op::name:                        \
    if (goesOn) {                       \
      pc += sizeOf(Op::name);           \
      continue;                         \
    }                                   \
    JUMP_IF(name, jumps)                \
    break

#define BRANCH(name, condition) \
  JUMP_IF(name, condition)      \
  pc += sizeOf(Op::name);       \
  continue

[[gnu::noinline, gnu::flatten]] const Instruction& runFastPath(Machine& machine) {
  Fiber& fiber = *machine.fiber;
  const Instruction* pc = fiber.top->pc;
  Value* r = fiber.top->registers;
  Budget& budget = machine.budget;

  const auto a = [&]() -> Value& { return r[pc->a()]; };
  const auto b = [&] { return r[pc->b()]; };
  const auto c = [&] { return r[pc->c()]; };
  const auto k = [&] { return pc->constant().number(); };
  const auto global = [&]() -> Global& { return fiber.top->globals[pc->wide()]; };
  const auto capture = [&] { return r[-1].closure()->captures()[pc->b()]; };

  while (true) {
    switch (pc->op()) {
      case Op::Move:
        a() = b();
        ++pc;
        continue;
      case Op::Load:
        a() = pc->constant();
        pc += 2;
        continue;

      case Op::GetGlobal: {
        Global& slot = global();
        const Value value = slot.value;
        if (value.isData()) {
          machine.memo.taint();
        } else if (value.isAbsent()) {
          break;
        }
        ++slot.strength;
        a() = value;
        ++pc;
        continue;
      }
      case Op::SetGlobal: {
        Global& slot = global();
        if (!slot.value.isData() || slot.contract != Type::Any) break;
        slot.value = a();
        machine.memo.taint();
        ++pc;
        continue;
      }
      case Op::GetCapture: {
        const Value value = capture();
        machine.memo.taintIf(value.isContainer());
        a() = value;
        ++pc;
        continue;
      }
      case Op::GetCapturedCell: {
        const Value value = capture().as<Cell>()->value;
        machine.memo.noteOuterRead(value);
        a() = value;
        ++pc;
        continue;
      }
      case Op::GetCell: {
        const Value value = b().as<Cell>()->value;
        if (pc->c() != 0) machine.memo.noteOuterRead(value);
        a() = value;
        ++pc;
        continue;
      }
      case Op::SetCell: {
        Cell& cell = *b().as<Cell>();
        if (!cell.value.isData() || cell.contract != Type::Any) break;
        cell.value = a();
        machine.memo.taintIf(pc->c() != 0);
        ++pc;
        continue;
      }
      case Op::JumpIfSeeded:
        JUMP_IF(JumpIfSeeded, a().isHandle() && !a().as<Cell>()->value.isAbsent())
        machine.memo.taint();  // The name may come to mean this cell, and nothing would tell the memo.
        ++pc;
        continue;

        ARITHMETIC(Add, b().number() + c().number());
        ARITHMETIC(Subtract, b().number() - c().number());
        ARITHMETIC(Multiply, b().number() * c().number());
        ARITHMETIC(Divide, c().number() != 0 ? b().number() / c().number() : NAN);
        ARITHMETIC(AddK, b().number() + k());
        ARITHMETIC(SubtractK, b().number() - k());
        ARITHMETIC(SubtractFromK, k() - b().number());
        ARITHMETIC(MultiplyK, b().number() * k());
        ARITHMETIC(DivideK, b().number() / k());
        ARITHMETIC(Negate, -b().number());
      case Op::Remainder: {
        if (asIndex(c()) - 1 >= UINT32_MAX) break;
        const double result = quickRemainder(b(), c().number());
        if (result < 0) break;
        a() = result;
        ++pc;
        continue;
      }
      case Op::RemainderK: {
        const double result = quickRemainder(b(), k());
        if (!(result >= 0)) break;
        a() = result;
        pc += 2;
        continue;
      }

      case Op::Jump: pc += 1 + pc->wide(); continue;
      case Op::JumpIf: BRANCH(JumpIf, isTruthy(a()));
      case Op::JumpUnless: BRANCH(JumpUnless, !isTruthy(a()));
      case Op::JumpIfEqual:
        if (!isEqualByBits(a(), b())) break;
        BRANCH(JumpIfEqual, a().isNumber() ? a().number() == b().number() : a().is(b()));
      case Op::JumpUnlessEqual:
        if (!isEqualByBits(a(), b())) break;
        BRANCH(JumpUnlessEqual, a().isNumber() ? a().number() != b().number() : !a().is(b()));
      case Op::JumpIfEqualK: BRANCH(JumpIfEqualK, a().number() == k());
      case Op::JumpUnlessEqualK: BRANCH(JumpUnlessEqualK, a().number() != k());
      case Op::JumpIfPassed: BRANCH(JumpIfPassed, !a().isAbsent());
      case Op::JumpUnlessList: BRANCH(JumpUnlessList, !a().isList() || a().list()->size != pc->b());
      case Op::JumpUnlessLongList: BRANCH(JumpUnlessLongList, !a().isList() || a().list()->size < pc->b());
      case Op::JumpUnlessMesh:
        BRANCH(JumpUnlessMesh, !a().isMesh());

        COMPARISON(JumpIfLess, a().number() < b().number(), a().number() >= b().number());
        COMPARISON(JumpUnlessLess, a().number() >= b().number(), a().number() < b().number());
        COMPARISON(JumpIfAtMost, a().number() <= b().number(), a().number() > b().number());
        COMPARISON(JumpUnlessAtMost, a().number() > b().number(), a().number() <= b().number());
        COMPARISON(JumpIfLessK, a().number() < k(), a().number() >= k());
        COMPARISON(JumpUnlessLessK, a().number() >= k(), a().number() < k());
        COMPARISON(JumpIfAtMostK, a().number() <= k(), a().number() > k());
        COMPARISON(JumpUnlessAtMostK, a().number() > k(), a().number() <= k());
        COMPARISON(JumpIfGreaterK, a().number() > k(), a().number() <= k());
        COMPARISON(JumpUnlessGreaterK, a().number() <= k(), a().number() > k());
        COMPARISON(JumpIfAtLeastK, a().number() >= k(), a().number() < k());
        COMPARISON(JumpUnlessAtLeastK, a().number() < k(), a().number() >= k());

      case Op::Loop:
        if (!budget.hasFuel()) break;
        budget.burn();
        pc += 1 + pc->wide();
        continue;
      case Op::RepeatBegin: JUMP_IF(RepeatBegin, a().isNumber()) break;
      case Op::RepeatNext:
        if (a().number() > 0) {
          if (!budget.hasFuel()) break;
          budget.burn();
          a() = a().number() - 1;
          pc += pc->wide();
        }
        ++pc;
        continue;
      case Op::RangeBegin: {
        Value* const range = &a();
        if (!range[0].isNumber() || !range[1].isNumber()) break;
        range[2] = 0.0;
        pc += 1 + pc->wide();
        continue;
      }
      case Op::RangeNext: {
        Value* const range = &a();
        if (const double item = range[0].number() + range[2].number(); item < range[1].number()) {
          if (!budget.hasFuel()) break;
          budget.burn();
          range[2] = range[2].number() + 1;
          r[pc->b()] = item;
          pc += pc->wide();
        }
        ++pc;
        continue;
      }
      case Op::WalkNext: {
        Value* const walk = &a();
        if (!walk[0].isList()) break;
        if (const uint32_t index = walk[1].index(); index < walk[0].list()->size) {
          if (!budget.hasFuel()) break;
          budget.burn();
          walk[1] = Value::fromIndex(index + 1);
          r[pc->b()] = walk[0].list()->items[index];
          pc += pc->wide();
        }
        ++pc;
        continue;
      }
      case Op::WalkEnd:
        if (a().isList()) endWalk(*a().list());
        ++pc;
        continue;

      case Op::Call: {
        if (!a().isClosure()) break;
        Function& function = *a().closure()->function;
        Frame* const caller = fiber.top;
        Value* const registers = &a() + 1;
        if (pc->b() != function.plainArity || function.callsUntilMemo == 0 || !budget.hasFuel()) break;
        if (caller >= fiber.lastAllowed || std::cmp_greater(function.registerCount, fiber.stackEnd - registers)) break;
        budget.burn();
        --function.callsUntilMemo;
        caller->pc = pc + 1;
        Frame& frame = *(fiber.top = caller + 1);
        frame.registers = r = registers;
        frame.globals = function.globals;
        frame.exit = Exit::Plain;
        pc = function.code;
        continue;
      }
      case Op::Return: {
        if (fiber.top->exit != Exit::Plain) break;
        r[-1] = a();
        const Frame& caller = *--fiber.top;
        r = caller.registers;
        pc = caller.pc;
        continue;
      }
      case Op::Length: {
        const Value subject = b();
        if (!subject.isSized() || !budget.hasFuel()) break;
        budget.burn();
        a() = Value::fromCount(subject.isString() ? subject.string()->length : subject.as<Sized>()->size);
        ++pc;
        continue;
      }
      case Op::Push: {
        if (!b().isList() || !budget.hasFuel()) break;
        List& list = *b().list();
        if (list.twin || list.size == list.capacity) break;
        budget.burn();
        list.items[list.size++] = c();
        a() = b();
        ++pc;
        continue;
      }

      case Op::GetIndex: {
        const uint64_t index = asIndex(c());
        if (!b().isList() || index >= b().list()->size) break;
        a() = b().list()->items[index];
        ++pc;
        continue;
      }
      case Op::GetItem:
        if (!b().isList() || pc->c() >= b().list()->size) break;
        a() = b().list()->items[pc->c()];
        ++pc;
        continue;
      case Op::SetIndex: {
        const uint64_t index = asIndex(b());
        if (!a().isList() || index >= a().list()->size || a().list()->twin) break;
        a().list()->items[index] = c();
        ++pc;
        continue;
      }
      case Op::GetField: {
        const Mesh::Entry* entry = rememberedEntry(b(), *pc);
        if (!entry) break;
        a() = entry->value;
        pc += 2;
        continue;
      }
      case Op::SetField: {
        Mesh::Entry* entry = rememberedEntry(a(), *pc);
        if (!entry) break;
        entry->value = b();
        pc += 2;
        continue;
      }
      case Op::AddField: {
        Mesh& mesh = *a().mesh();
        if (mesh.capacity > Mesh::kLargestScanned || mesh.used == mesh.capacity) break;
        mesh.entries[mesh.used++] = {pc->constant(), b()};
        ++mesh.size;
        pc += 2;
        continue;
      }
      case Op::ToText:
        if (a().isContainer()) break;
        ++pc;
        continue;

      default: break;
    }
    return *pc;
  }
}

#undef ARITHMETIC
#undef JUMP_IF
#undef COMPARISON
#undef BRANCH

}  // namespace myxo
