// The whole meaning of Python's own instructions. vm/python_cases.inc has their common cases.
#include "myxo/python/calls.h"
#include "myxo/python/compiler/compiler.h"
#include "myxo/python/compiler/omissions.h"
#include "myxo/python/exceptions.h"
#include "myxo/python/generators.h"
#include "myxo/python/language.h"
#include "myxo/python/objects/comparison.h"
#include "myxo/python/objects/data.h"
#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/items.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/python/objects/operators.h"

namespace myxo::python {
namespace {

[[noreturn]] void failUndefined(Machine& machine, std::string_view name) {
  Fault fault = faultOf(Error::NameError, {"name '", name, "' is not defined"});
  fault.missedIn = &machine.runningFile();
  fault.missedName = name;
  throw std::move(fault);
}

void readItem(Machine& machine, const Instruction& instruction, Value& target, Value subject, Value key) {
  const Value item = getItem(machine.heap, subject, key);
  if (!item.isAbsent()) {
    target = item;
    return;
  }
  machine.budget.spend(1);
  callAndRepeat(machine, field(factoryOf(subject), 1), std::array{subject, key});
  // A repeat goes back by one word.
  machine.fiber->top[-1].pc = &instruction + 1;
}

// An equal key from the host becomes this very string, so the fast path can compare addresses.
void rememberField(Heap& heap, Value subject, const Instruction& instruction) {
  const Value key = instruction.constant();
  Mesh::Entry* entry =
      subject.isMesh() && key.string()->size < kBytesPerStep ? findEntry(heap, *subject.mesh(), key) : nullptr;
  if (!entry) return;
  entry->key = key;
  instruction.rememberPlace(static_cast<uint16_t>(entry - subject.mesh()->entries));
}

// `call` is the callee's register, and the next has the subject.
void findMethod(Machine& machine, Value* call, uint32_t id) {
  const Builtin& member = memberOf(call[1], id);
  const bool isPlain = !entityOf(call[1]) && !member.isAttribute;
  if (!isPlain) call[1] = attributeOf(machine, call[1], id);
  call[0] = isPlain ? Value(&member) : kApply;
}

bool executeOwn(Machine& machine, Frame& frame, const Instruction& instruction) {
  Heap& heap = machine.heap;
  Value* const r = frame.registers;
  const auto a = [&]() -> Value& { return r[instruction.a()]; };
  const auto b = [&]() -> Value& { return r[instruction.b()]; };
  const auto c = [&] { return r[instruction.c()]; };
  const auto globalName = [&] { return machine.runningFile().program->globals[instruction.wide()].text; };
  const auto jumpIf = [&](bool condition) { frame.pc += condition ? instruction.wide() : 0; };
  const auto store = [&](Operator op, bool isInPlace = false) { a() = operate(heap, op, b(), c(), isInPlace); };
  const auto takeStep = [&] { return machine.budget.hasFuel() && (machine.budget.burn(), true); };

  switch (instruction.op()) {
    case Op::PyGetGlobal: failUndefined(machine, globalName());
    case Op::PyRequireGiven:
      if (!frame.globals[instruction.wide()].value.isAbsent()) break;
      throw Fault{.kind = FaultKind::Syntax,
                  .code = "unsupported",
                  .message = concat({quote(globalName()), " is not in this subset of Python"}),
                  .hint = std::string(insteadOfBuiltin(globalName()))};
    case Op::PyCheckBound:
      fail(Error::UnboundLocalError,
           {"cannot access local variable '", machine.script->source().text(frame.site().span),
            "' where it is not associated with a value"});

    case Op::PyAdd: store(Operator::Add); break;
    case Op::PyAddTo:
      if (isA(b(), Kind::List) && isUnfinished(c())) {
        extend(heap, *b().list(), takeWaiting(heap, c()));
        return resume(machine, c()), true;
      }
      store(Operator::Add, true);
      break;
    case Op::PySubtract: store(Operator::Subtract); break;
    case Op::PySubtractFrom: store(Operator::Subtract, true); break;
    case Op::PyMultiply: store(Operator::Multiply); break;
    case Op::PyMultiplyBy: store(Operator::Multiply, true); break;
    case Op::PyDivide: store(Operator::Divide); break;
    case Op::PyFloorDivide: store(Operator::FloorDivide); break;
    case Op::PyModulo: store(Operator::Modulo); break;
    case Op::PyOperate:
      a() = operate(heap, static_cast<Operator>(instruction.c() / 2), a(), b(), instruction.c() % 2 == 1);
      break;

    case Op::PyJumpIf: jumpIf(isTrue(a())); break;
    case Op::PyJumpUnless: jumpIf(!isTrue(a())); break;
    case Op::PyJumpIfEqual: jumpIf(areEqual(heap, a(), b())); break;
    case Op::PyJumpUnlessEqual: jumpIf(!areEqual(heap, a(), b())); break;
    case Op::PyJumpUnlessLess: jumpIf(!holds(heap, Relation::Less, a(), b())); break;
    case Op::PyJumpUnlessAtMost: jumpIf(!holds(heap, Relation::AtMost, a(), b())); break;
    case Op::PyJumpUnlessGreater: jumpIf(!holds(heap, Relation::Greater, a(), b())); break;
    case Op::PyJumpUnlessAtLeast: jumpIf(!holds(heap, Relation::AtLeast, a(), b())); break;
    case Op::PyJumpIfIs:
    case Op::PyJumpUnlessIs: refuseIfSealed(a()); break;  // The fast path leaves only that.
    case Op::PyContains: {
      const bool isFound = contains(heap, c(), b());
      if (!isFound && isStarved(c())) return resume(machine, c()), true;
      a() = Value::fromBool(isFound);
      break;
    }

    case Op::PyIterate:
      beginCursor(&a());
      jumpIf(true);
      break;
    case Op::PyNext: {
      if (isStarved(a())) return resume(machine, a()), true;
      if (!takeStep()) return false;
      const Value item = advanceCursor(heap, &a());
      if (!item.isAbsent()) b() = item;
      jumpIf(!item.isAbsent());
      break;
    }

    case Op::PyNewTuple: a() = makeTuple(heap, {&b(), instruction.c()}); break;
    case Op::PyGetItem: readItem(machine, instruction, a(), b(), c()); break;
    case Op::PyGetField:
      rememberField(heap, b(), instruction);
      readItem(machine, instruction, a(), b(), instruction.constant());
      break;
    case Op::PySetItem: setItem(heap, a(), b(), c()); break;
    case Op::PySetField:
      setItem(heap, a(), instruction.constant(), b());
      rememberField(heap, a(), instruction);
      break;

    case Op::PyMethod: findMethod(machine, &a(), instruction.b()); break;
    case Op::PyCall:
      if (!takeStep()) return false;
      invoke(machine, a(), {&a() + 1, instruction.b()}, nullptr);
      break;
    case Op::PyCallSpread:
      if (!takeStep()) return false;
      invoke(machine, a(), itemsOf((&a())[1]), (&a())[2].mesh());
      break;

    case Op::PySuspend: suspend(machine, static_cast<Kind>(instruction.b())); break;
    case Op::PyYield: yield(machine, a()); break;
    case Op::PyFinish: instruction.b() != 0 ? finishBy(machine, a()) : finish(machine); break;
    case Op::PyAwait:
      if (!takeStep()) return false;
      await(machine, a());
      break;
    case Op::PyCatch: a() = takeException(machine); break;
    default: break;  // The fast path never gives up on the others.
  }
  return true;
}

}  // namespace

constinit const Language kLanguage{compile, executeOwn, fromData,
                                   [](Machine& machine, Value value) { return toData(machine.heap, value); }, reword};

}  // namespace myxo::python
