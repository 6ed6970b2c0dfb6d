#include "myxo/vm/interpreter.h"

#include <array>
#include <bit>
#include <utility>

#include "base/text.h"
#include "myxo/object/lists.h"
#include "myxo/object/meshes.h"
#include "myxo/vm/calls.h"
#include "myxo/vm/channels.h"
#include "myxo/vm/expectations.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/operators.h"
#include "myxo/vm/output.h"
#include "myxo/vm/pathways.h"
#include "myxo/vm/print.h"
#include "myxo/vm/unwind.h"

namespace myxo {
namespace {

// The entry for an instruction's constant key, which the instruction then remembers.
Mesh::Entry* findField(Budget& budget, const Mesh& mesh, const Instruction& instruction) {
  Mesh::Entry* entry = find(budget, mesh, *instruction.constant().string());
  if (!entry) return nullptr;
  // An equal key from the host or another file becomes this very string, so the fast path can compare addresses.
  entry->key = instruction.constant();
  // Finding a long key costs steps, and steps must not depend on what an earlier run left in the cache.
  if (entry->key.string()->size < kBytesPerStep) instruction.rememberPlace(static_cast<uint16_t>(entry - mesh.entries));
  return entry;
}

bool takeStep(Budget& budget) {
  if (!budget.hasFuel()) return false;
  budget.burn();
  return true;
}

Value raiseFail(Machine& machine, Value value, TextBuilder& message) {
  machine.budget.spendOnBytes(message.view().size());
  throw Fault{.kind = FaultKind::Fail, .code = "fail", .message = std::string(message.view()), .value = value};
}

// False if the instruction must be repeated: it needs a step that this slice doesn't have, or it parked the fiber.
[[gnu::always_inline]] inline bool execute(Machine& machine, Frame& frame, const Instruction& instruction, Op op) {
  Heap& heap = machine.heap;
  Budget& budget = machine.budget;
  Value* const r = frame.registers;
  const auto a = [&]() -> Value& { return r[instruction.a()]; };
  const auto b = [&]() -> Value& { return r[instruction.b()]; };
  const auto c = [&] { return r[instruction.c()]; };
  const auto k = [&] { return instruction.constant(); };
  const auto wide = [&] { return static_cast<uint32_t>(instruction.wide()); };
  const auto row = [&] { return Arguments(&b(), instruction.c()); };
  const auto afterA = [&] { return Arguments(&a() + 1, instruction.b()); };
  const auto jumpIf = [&](bool condition) { frame.pc += condition ? instruction.wide() : 0; };
  const auto deliver = [&](Value result) { machine.operation.deliver(result, a()); };
  const auto order = [&](Value right) { return compare(budget, a(), right); };

  switch (op) {
    case Op::GetGlobal: a() = readGlobal(machine, wide()); break;
    case Op::SetGlobal: assignGlobal(machine, wide(), a()); break;
    case Op::SeedGlobal: seedGlobal(machine, wide(), a(), static_cast<Type>(instruction.b())); break;
    case Op::DecayGlobal: decayGlobal(machine, wide()); break;
    case Op::NewCell: a() = Value::fromHandle(heap.make<Cell>()); break;
    case Op::SetCell:
      machine.memo.taintIf(instruction.c() != 0);
      assignCell(machine, *b().as<Cell>(), a());
      break;
    case Op::SeedCell: seedCell(machine, *b().as<Cell>(), a(), static_cast<Type>(instruction.c())); break;
    case Op::DecayCell:
      machine.memo.taint();
      seedCell(machine, *a().as<Cell>(), Value::absent(), Type::Any);
      break;

    case Op::Add: deliver(plus(machine, b(), c())); break;
    case Op::Subtract: a() = arithmetic(budget, '-', b(), c()); break;
    case Op::Multiply: a() = arithmetic(budget, '*', b(), c()); break;
    case Op::Divide: a() = arithmetic(budget, '/', b(), c()); break;
    case Op::Remainder: a() = arithmetic(budget, '%', b(), c()); break;
    case Op::AddK: deliver(instruction.c() != 0 ? plus(machine, k(), b()) : plus(machine, b(), k())); break;
    case Op::SubtractK: a() = arithmetic(budget, '-', b(), k()); break;
    case Op::SubtractFromK: a() = arithmetic(budget, '-', k(), b()); break;
    case Op::MultiplyK:
      a() = instruction.c() != 0 ? arithmetic(budget, '*', k(), b()) : arithmetic(budget, '*', b(), k());
      break;
    case Op::DivideK: a() = arithmetic(budget, '/', b(), k()); break;
    case Op::RemainderK: a() = arithmetic(budget, '%', b(), k()); break;
    case Op::Negate: a() = negate(b()); break;

    // The fast path leaves these only a handle, which is true, and is no number, list or mesh.
    case Op::JumpIf:
    case Op::JumpUnlessList:
    case Op::JumpUnlessLongList:
    case Op::JumpUnlessMesh:
    case Op::JumpUnlessEqualK: refuseIfSealed(a()), jumpIf(true); break;
    case Op::JumpUnless:
    case Op::JumpIfEqualK: refuseIfSealed(a()); break;
    case Op::JumpIfEqual: jumpIf(isEqual(budget, a(), b())); break;
    case Op::JumpUnlessEqual: jumpIf(!isEqual(budget, a(), b())); break;
    case Op::JumpIfLess: jumpIf(std::is_lt(order(b()))); break;
    case Op::JumpUnlessLess: jumpIf(!std::is_lt(order(b()))); break;
    case Op::JumpIfAtMost: jumpIf(std::is_lteq(order(b()))); break;
    case Op::JumpUnlessAtMost: jumpIf(!std::is_lteq(order(b()))); break;
    case Op::JumpIfLessK: jumpIf(std::is_lt(order(k()))); break;
    case Op::JumpUnlessLessK: jumpIf(!std::is_lt(order(k()))); break;
    case Op::JumpIfAtMostK: jumpIf(std::is_lteq(order(k()))); break;
    case Op::JumpUnlessAtMostK: jumpIf(!std::is_lteq(order(k()))); break;
    case Op::JumpIfGreaterK: jumpIf(std::is_gt(order(k()))); break;
    case Op::JumpUnlessGreaterK: jumpIf(!std::is_gt(order(k()))); break;
    case Op::JumpIfAtLeastK: jumpIf(std::is_gteq(order(k()))); break;
    case Op::JumpUnlessAtLeastK: jumpIf(!std::is_gteq(order(k()))); break;

    case Op::Loop:
    case Op::RepeatNext:
    case Op::RangeNext: return false;
    case Op::Charge: budget.spend(wide()); break;
    case Op::RepeatBegin:
      raise("operand-type", concat({"`times` needs a number, but this is ", describe(a())}),
            "write `reinforce 3 times { ... }`");
    case Op::RangeBegin:
      checkArguments(builtinOf(builtinNamed("range")), {&a(), 2});
      for (const Value bound : std::span(&a(), 2)) requireNotNan(bound.number(), "a bound of `range`");
      break;
    case Op::WalkBegin:
      // A string is its own snapshot, and is walked by byte offset. A channel is taken from.
      if (!a().isString() && typeOf(a()) != Type::Channel) a() = snapshotOf(heap, a());
      (&a())[1] = Value::fromIndex(0);
      jumpIf(true);
      break;
    case Op::WalkNext: {
      if (a().isHandle()) {
        if (!takeStep(budget)) return false;
        const Taken taken = take(machine, a(), b());
        jumpIf(taken == Taken::Item);
        return taken != Taken::Parked;
      }
      Value& offset = (&a())[1];
      if (a().isString() && offset.index() == a().string()->size) break;
      if (!a().isString() || !takeStep(budget)) return false;
      b() = characterAtOffset(heap, *a().string(), offset.index());
      offset = Value::fromIndex(offset.index() + b().string()->size);
      jumpIf(true);
      break;
    }

    case Op::Closure: makeClosure(machine, wide(), a()); break;
    case Op::Call:
      if (!takeStep(budget)) return false;
      call(machine, a(), afterA());
      break;
    case Op::CallWithList:
      if (!takeStep(budget)) return false;
      call(machine, a(), (&a())[1].list()->view());
      break;
    case Op::CallBuiltin:
      if (!takeStep(budget)) return false;
      deliver(callBuiltin(machine, builtinOf(Value::fromBuiltin(instruction.c())), {&a(), instruction.b()}));
      break;
    case Op::Length:
    case Op::Push:
    case Op::Pop:
    case Op::Shift:
    case Op::Abs:
    case Op::Floor:
    case Op::SquareRoot:
    case Op::Min:
    case Op::Max: {
      if (!takeStep(budget)) return false;
      const size_t count = argumentCountOf(instruction.op());
      const std::array arguments{b(), count == 2 ? c() : Value()};
      a() = callBuiltin(machine, builtinBehind(instruction.op()), Arguments(arguments).first(count));
      break;
    }
    case Op::Step: return stepBuiltin(machine);
    case Op::Return: leaveFrame(machine, a()); break;
    case Op::CheckType:
      checkType(a(), static_cast<Type>(instruction.b()), static_cast<Boundary>(instruction.c()), k().string()->view());
      break;

    case Op::NewList: a() = makeList(heap, row()); break;
    case Op::AddItems: pushAll(heap, *a().list(), row()); break;
    case Op::NewMesh: a() = makeMesh(heap, wide()); break;
    case Op::AddField: add(heap, *a().mesh(), *k().string(), b()); break;
    case Op::GetIndex: a() = getIndex(heap, b(), c()); break;
    case Op::GetItem: a() = getIndex(heap, b(), Value::fromCount(instruction.c())); break;
    case Op::GetField:
      if (b().isMesh()) {
        const Mesh::Entry* entry = findField(budget, *b().mesh(), instruction);
        a() = entry ? entry->value : Value();
      } else {
        a() = getIndex(heap, b(), k());
      }
      break;
    case Op::SetIndex: setIndex(heap, a(), b(), c()); break;
    case Op::SetField:
      if (!a().isMesh()) {
        setIndex(heap, a(), k(), b());
      } else if (Mesh::Entry* entry = findField(budget, *a().mesh(), instruction)) {
        entry->value = b();
      } else {
        add(heap, *a().mesh(), *k().string(), b());
      }
      break;
    case Op::DecayIndex: decayIndex(heap, a(), b()); break;
    case Op::ToText: deliver(printAll(machine, {{&a(), 1}})); break;
    case Op::Concat: deliver(concatenate(machine, row())); break;
    case Op::Emit: emit(machine, {&a(), instruction.b()}); break;

    case Op::JumpUnlessKey: {
      const Mesh::Entry* entry = find(budget, *a().mesh(), *k().string());
      if (entry) b() = entry->value;
      jumpIf(!entry);
      break;
    }
    case Op::GetRest: a() = makeList(heap, b().list()->view().subspan(instruction.c())); break;
    case Op::FailPattern:
      if (instruction.b() != 0) {
        raise("pattern-mismatch",
              concat({"a loop with two names needs a mesh or a list of pairs, but met ", preview(a())}),
              "for each item and its place, write `for each i, item in enumerate(items)`");
      }
      raise("pattern-mismatch", concat({preview(a()), " does not fit this pattern"}),
            "a list needs exactly as many items, unless the pattern ends in `...rest`; a mesh needs every key named");
    case Op::Fail: printAll(machine, {.parts = {&a(), 1}, .finish = raiseFail, .subject = a()}); break;
    case Op::Rescue: a() = takeCaught(machine); break;

    case Op::Spawn: {
      Closure& starter = *newClosure(machine, machine.runningFile().functions[wide()]);
      a() = Value::fromHandle(&machine.scheduler.spawn(starter, {&a(), instruction.b() + size_t{1}}));
      break;
    }
    case Op::Yield: machine.scheduler.yield(); break;
    case Op::Give: return give(machine, a(), b());
    case Op::Take: return take(machine, b(), a()) != Taken::Parked;
    case Op::Dispatch: a() = makeTask(machine, a(), afterA()); break;
    case Op::Gather: machine.tasks.run(a(), a(), Tasks::OnFailure::Raise); break;

    case Op::Weave: machine.modules.weave(a(), machine.runningFile().program->grants[wide()]); break;
    case Op::ImportGlobals: importGlobals(machine, machine.runningFile(), *a().mesh()); break;
    case Op::ImportCells: importCells(machine, *b().mesh(), *a().mesh()); break;
    case Op::Expose: machine.modules.expose(wide()); break;

    case Op::TestBegin: beginTest(machine, &a()); break;
    case Op::TestEnd: endTest(machine, &a()); break;
    case Op::TestFailed: machine.caught = {}; break;  // `unwind` reported it while its stack still stood.
    case Op::Expect: expect(machine, static_cast<Expectation>(instruction.b()), &a()); break;
    case Op::CatchFailure: a() = makeString(heap, std::exchange(machine.caught, {}).message); break;

#define MYXO_AS_CASE(name, operands, effect) case Op::name:
      MYXO_PYTHON_OPCODES(MYXO_AS_CASE) return machine.language()->execute(machine, frame, instruction);
#undef MYXO_AS_CASE

    // The fast path never gives up on these.
    case Op::Move:
    case Op::Load:
    case Op::GetCapture:
    case Op::GetCapturedCell:
    case Op::GetCell:
    case Op::JumpIfSeeded:
    case Op::Jump:
    case Op::WalkEnd:
    case Op::JumpIfPassed: break;
  }
  return true;
}

// Does an instruction that the fast path gave up on. False if `interpret` must return.
[[gnu::always_inline]] inline bool runSlowlyAs(Op op, Machine& machine, const Instruction& instruction) {
  Fiber& fiber = *machine.fiber;
  Frame& frame = *fiber.top;
  frame.pc = &instruction + sizeOf(op);
  machine.heap.safePoint();
  if (execute(machine, frame, instruction, op)) return !machine.operation.exists();
  if (machine.fiber) machine.budget.requireStep();
  fiber.repeatsInstruction = true;
  return false;
}

[[gnu::noinline]] bool runSlowly(Machine& machine, const Instruction& instruction) {
  return runSlowlyAs(instruction.op(), machine, instruction);
}

// Does an instruction by `tryFast` or else by `runSlow`, and tells compiled code where to go on.
[[gnu::always_inline]] inline uintptr_t runForCompiledCode(Machine& machine, auto tryFast, auto runSlow) {
  constexpr auto kMoved = static_cast<uintptr_t>(Handover::Moved);
  const Fiber& fiber = *machine.fiber;
  const Frame* const frame = fiber.top;
  const Value* const registers = frame->registers;
  if (!tryFast()) {
    if (!runSlow()) return static_cast<uintptr_t>(Handover::Stopped);
    if (!machine.fiber || fiber.repeatsInstruction || !machine.budget.continuesSlice()) return kMoved;
  }
  // Compiled code holds both addresses, and so do its callers. Growing the stack moves them.
  return fiber.top == frame && frame->registers == registers ? std::bit_cast<uintptr_t>(frame->pc) : kMoved;
}

template <Op kOp>
uintptr_t runSlowOp(Machine& machine, const Instruction& instruction) {
  return runForCompiledCode(machine, [] { return false; }, [&] { return runSlowlyAs(kOp, machine, instruction); });
}

}  // namespace

void interpret(Machine& machine) {
  Fiber& fiber = *machine.fiber;
  while (machine.fiber && machine.budget.continuesSlice()) {
    if (machine.operation.exists() && !machine.operation.resume()) return;
    // Only instructions of one word are ever repeated.
    if (std::exchange(fiber.repeatsInstruction, false)) --fiber.top->pc;
    const Handover handover = machine.tiering.isActive() ? machine.tiering.runCompiled() : Handover::Declined;
    if (handover == Handover::Stopped) return;
    if (handover == Handover::Declined && !runSlowly(machine, runFastPath(machine))) return;
  }
}

uintptr_t runInstruction(Machine& machine, const Instruction& instruction) {
  return runForCompiledCode(
      machine, [&] { return runFastPathOnce(machine, instruction); }, [&] { return runSlowly(machine, instruction); });
}

constinit const decltype(kSlowRunners) kSlowRunners = []<size_t... kPlaces>(std::index_sequence<kPlaces...>) {
  return std::array{&runSlowOp<kCommonSlowOps[kPlaces]>...};
}(std::make_index_sequence<kCommonSlowOps.size()>());

}  // namespace myxo
