// The interpreter's inner loop. Rules for editing it:
// 1. Call nothing that isn't inlined: one call makes the compiler keep `pc` and `r` in memory for every instruction.
// 2. A case ends in `continue` once it has done its work, or in `break`, having changed nothing, to give up.
// 3. It must do exactly what interpreter.cpp would have done, steps included.
#include <cmath>
#include <utility>

#include "myxo/object/lists.h"
#include "myxo/vm/interpreter.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/python_shortcuts.h"
#include "myxo/vm/shortcuts.h"

namespace myxo {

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
#define COMPARISON(name, jumps, goesOn)   \
  case Op::name:                          \
    if (a().number() goesOn k()) {        \
      pc += 2;                            \
      continue;                           \
    }                                     \
    JUMP_IF(name, a().number() jumps k()) \
    break

// The same for two registers, which may hold strings.
#define ORDERING(name, jumps, goesOn)                                \
  case Op::name:                                                     \
    if (a().number() goesOn b().number()) {                          \
      ++pc;                                                          \
      continue;                                                      \
    }                                                                \
    JUMP_IF(name, a().number() jumps b().number())                   \
    if (const double order = quickOrder(a(), b()); order == order) { \
      pc += 1 + (order jumps 0 ? pc->wide() : 0);                    \
      continue;                                                      \
    }                                                                \
    break

// A call of a builtin that has an instruction of its own. As above, a result that is a number is the right one.
#define NUMERIC_CALL(name, expression)                                              \
  case Op::name:                                                                    \
    if (const double result = (expression); result == result && budget.hasFuel()) { \
      budget.burn();                                                                \
      a() = result;                                                                 \
      ++pc;                                                                         \
      continue;                                                                     \
    }                                                                               \
    break

#define BRANCH(name, condition) \
  JUMP_IF(name, condition)      \
  pc += sizeOf(Op::name);       \
  continue

namespace {

// Returns the instruction that it gave up on, or null once it has done the only one that was asked for.
// NOLINTNEXTLINE(readability-function-size): rule 1.
[[gnu::always_inline]] inline const Instruction* runFrom(Machine& machine, const Instruction* pc, bool isOnce) {
  Fiber& fiber = *machine.fiber;
  Value* r = fiber.top->registers;
  Budget& budget = machine.budget;

  const auto a = [&]() -> Value& { return r[pc->a()]; };
  const auto b = [&] { return r[pc->b()]; };
  const auto c = [&] { return r[pc->c()]; };
  const auto k = [&] { return pc->constant().number(); };
  const auto global = [&]() -> Global& { return fiber.top->globals[pc->wide()]; };
  const auto capture = [&] { return r[-1].closure()->captures()[pc->b()]; };

  do {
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
      case Op::JumpIf:
        if (a().isHandle()) break;
        BRANCH(JumpIf, isTruthy(a()));
      case Op::JumpUnless:
        if (a().isHandle()) break;
        BRANCH(JumpUnless, !isTruthy(a()));
      case Op::JumpIfEqual: {
        const Equality equality = quickEquality(a(), b());
        if (equality == Equality::Unknown) break;
        BRANCH(JumpIfEqual, equality == Equality::Equal);
      }
      case Op::JumpUnlessEqual: {
        const Equality equality = quickEquality(a(), b());
        if (equality == Equality::Unknown) break;
        BRANCH(JumpUnlessEqual, equality == Equality::Unequal);
      }
      case Op::JumpIfEqualK:
        if (a().isHandle()) break;
        BRANCH(JumpIfEqualK, a().number() == k());
      case Op::JumpUnlessEqualK:
        if (a().isHandle()) break;
        BRANCH(JumpUnlessEqualK, a().number() != k());
      case Op::JumpIfPassed: BRANCH(JumpIfPassed, !a().isAbsent());
      case Op::JumpUnlessList:
        if (a().isHandle()) break;
        BRANCH(JumpUnlessList, !a().isList() || a().list()->size != pc->b());
      case Op::JumpUnlessLongList:
        if (a().isHandle()) break;
        BRANCH(JumpUnlessLongList, !a().isList() || a().list()->size < pc->b());
      case Op::JumpUnlessKey: {
        const Mesh::Entry* entry = entryByAddress(*a().mesh(), pc->constant());
        if (!entry) break;
        r[pc->b()] = entry->value;
        pc += 2;
        continue;
      }
      case Op::JumpUnlessMesh:
        if (a().isHandle()) break;
        BRANCH(JumpUnlessMesh, !a().isMesh());

        ORDERING(JumpIfLess, <, >=);
        ORDERING(JumpUnlessLess, >=, <);
        ORDERING(JumpIfAtMost, <=, >);
        ORDERING(JumpUnlessAtMost, >, <=);
        COMPARISON(JumpIfLessK, <, >=);
        COMPARISON(JumpUnlessLessK, >=, <);
        COMPARISON(JumpIfAtMostK, <=, >);
        COMPARISON(JumpUnlessAtMostK, >, <=);
        COMPARISON(JumpIfGreaterK, >, <=);
        COMPARISON(JumpUnlessGreaterK, <=, >);
        COMPARISON(JumpIfAtLeastK, >=, <);
        COMPARISON(JumpUnlessAtLeastK, <, >=);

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
        if (std::isunordered(range[0].number(), range[1].number())) break;  // What is no number reads as NaN.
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
        if (!walk[0].isList() && !isAsciiString(walk[0])) break;
        if (const uint32_t index = walk[1].index(); index < walk[0].as<Sized>()->size) {
          if (!budget.hasFuel()) break;
          budget.burn();
          walk[1] = Value::fromIndex(index + 1);
          r[pc->b()] = walk[0].isList() ? walk[0].list()->items[index] : asciiCharacter(walk[0], index);
          pc += pc->wide();
        }
        ++pc;
        continue;
      }
      case Op::WalkEnd:
        if (a().isList()) endWalk(*a().list());
        ++pc;
        continue;

      case Op::Call:
      case Op::PyCall: {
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
      case Op::Pop:
      case Op::Shift: {
        if (!b().isList() || !budget.hasFuel()) break;
        List& list = *b().list();
        if (list.twin || list.size == 0) break;
        budget.burn();
        a() = pc->op() == Op::Shift && list.size > 1 ? removeFirst(list) : list.items[--list.size];
        ++pc;
        continue;
      }

        NUMERIC_CALL(Abs, std::fabs(b().number()));
        NUMERIC_CALL(Floor, std::floor(b().number()));
        NUMERIC_CALL(SquareRoot, std::sqrt(b().number()));
        NUMERIC_CALL(Min, smaller(b().number(), c().number()));
        NUMERIC_CALL(Max, -smaller(-b().number(), -c().number()));

      case Op::GetIndex: {
        const uint64_t index = asIndex(c());
        if (b().isList() && index < b().list()->size) [[likely]] {
          a() = b().list()->items[index];
          ++pc;
          continue;
        }
        if (isAsciiString(b()) && index < b().string()->size) {
          a() = asciiCharacter(b(), index);
        } else if (const Mesh::Entry* entry = quickEntry(b(), c())) {
          a() = entry->value;
        } else {
          break;
        }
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
        if (a().isList() && index < a().list()->size && !a().list()->twin) [[likely]] {
          a().list()->items[index] = c();
          ++pc;
          continue;
        }
        if (a().isList()) {
          List& list = *a().list();
          if (index != list.size || list.twin || list.size == list.capacity) break;
          list.items[list.size++] = c();
        } else if (Mesh::Entry* entry = quickEntry(a(), b())) {
          entry->value = c();
        } else {
          break;
        }
        ++pc;
        continue;
      }
      case Op::GetField:
      case Op::PyGetField: {
        const Mesh::Entry* entry = quickField(b(), *pc);
        if (!entry) break;
        a() = entry->value;
        pc += 2;
        continue;
      }
      case Op::SetField:
      case Op::PySetField: {
        Mesh::Entry* entry = quickField(a(), *pc);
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
        if (a().isContainer() || a().isHandle()) break;
        ++pc;
        continue;

#include "myxo/vm/python_cases.inc"

      default: break;
    }
    return pc;
  } while (!isOnce);
  fiber.top->pc = pc;
  return nullptr;
}

}  // namespace

[[gnu::noinline, gnu::flatten]] const Instruction& runFastPath(Machine& machine) {
  return *runFrom(machine, machine.fiber->top->pc, false);
}

[[gnu::flatten]] bool runFastPathOnce(Machine& machine, const Instruction& instruction) {
  return !runFrom(machine, &instruction, true);
}

#undef ARITHMETIC
#undef JUMP_IF
#undef COMPARISON
#undef ORDERING
#undef NUMERIC_CALL
#undef BRANCH

}  // namespace myxo
