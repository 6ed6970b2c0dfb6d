// The cases of fast_path.cpp's switch for Python's instructions, under the same rules.

#define STORE(expression)                                    \
  if (const Value result = (expression); !result.isAbsent()) { \
    a() = result;                                            \
    ++pc;                                                    \
    continue;                                                \
  }                                                          \
  break

#define JUMP_WHEN(wanted, expression)                                              \
  if (const python::Truth truth = (expression); truth != python::Truth::Unknown) { \
    pc += 1 + (truth == python::Truth::wanted ? pc->wide() : 0);                   \
    continue;                                                                      \
  }                                                                                \
  break

case Op::PyGetGlobal: STORE(global().value);
case Op::PySetGlobal:
  global().value = a();
  ++pc;
  continue;
case Op::PyClear:
  // Through `volatile`, so that this doesn't become a call of memset.
  for (uint32_t i = 0; i < pc->b(); ++i) reinterpret_cast<volatile uint64_t*>(&a())[i] = Value::absent().bits();
  ++pc;
  continue;
case Op::PyCheckBound: STORE(a());

case Op::PyAdd:
case Op::PyAddTo: STORE(python::quickArithmetic(b(), c(), std::plus()));
case Op::PySubtract:
case Op::PySubtractFrom: STORE(python::quickArithmetic(b(), c(), std::minus()));
case Op::PyMultiply:
case Op::PyMultiplyBy: STORE(python::quickArithmetic(b(), c(), std::multiplies()));
case Op::PyDivide: STORE(python::quickQuotient(b(), c()));
case Op::PyFloorDivide: STORE(python::quickDivision(b(), c(), std::divides()));
case Op::PyModulo: STORE(python::quickDivision(b(), c(), std::modulus()));

case Op::PyJumpIf: JUMP_WHEN(True, python::quickTruth(a()));
case Op::PyJumpUnless: JUMP_WHEN(False, python::quickTruth(a()));
case Op::PyJumpIfEqual: JUMP_WHEN(True, python::quickComparison(a(), b(), std::equal_to()));
case Op::PyJumpUnlessEqual: JUMP_WHEN(False, python::quickComparison(a(), b(), std::equal_to()));
case Op::PyJumpUnlessLess: JUMP_WHEN(False, python::quickComparison(a(), b(), std::less()));
case Op::PyJumpUnlessAtMost: JUMP_WHEN(False, python::quickComparison(a(), b(), std::less_equal()));
case Op::PyJumpUnlessGreater: JUMP_WHEN(False, python::quickComparison(a(), b(), std::greater()));
case Op::PyJumpUnlessAtLeast: JUMP_WHEN(False, python::quickComparison(a(), b(), std::greater_equal()));
case Op::PyJumpIfIs: JUMP_WHEN(True, python::quickIdentity(a(), b()));
case Op::PyJumpUnlessIs: JUMP_WHEN(False, python::quickIdentity(a(), b()));
case Op::PyJumpIfSized: BRANCH(PyJumpIfSized, python::isListOrTuple(a()) && a().list()->size == pc->b());

case Op::PyNext: {
  const python::Truth truth = budget.hasFuel() ? python::quickNext(&a(), r[pc->b()]) : python::Truth::Unknown;
  if (truth == python::Truth::Unknown) break;
  budget.burn();
  pc += 1 + (truth == python::Truth::True ? pc->wide() : 0);
  continue;
}

case Op::PyGetItem: STORE(python::quickItem(b(), c()));
case Op::PySetItem:
  if (python::isA(a(), python::Kind::List) && python::quickIndex(b()) < a().list()->size) {
    a().list()->items[python::quickIndex(b())] = c();
  } else if (Mesh::Entry* entry = python::quickDictEntry(a(), b())) {
    entry->value = c();
  } else {
    break;
  }
  ++pc;
  continue;

case Op::PyMethod: {
  const Value receiver = (&a())[1];
  const auto expected = static_cast<python::Kind>(pc->c());
  if (expected == python::Kind::Str ? !receiver.isString() : !python::isA(receiver, expected)) break;
  a() = pc->constant();
  pc += 2;
  continue;
}
case Op::PyTryLength: {
  const Value length = a().is(pc->constant()) && budget.hasFuel() ? python::quickLength((&a())[1]) : Value::absent();
  if (!length.isAbsent()) {
    budget.burn();
    a() = length;
  }
  BRANCH(PyTryLength, !length.isAbsent());
}
case Op::PyTryAppend: {
  Value* const call = &a();
  const bool fits = call[0].is(pc->constant()) && python::isA(call[1], python::Kind::List) &&
                    call[1].list()->size < call[1].list()->capacity && budget.hasFuel();
  if (fits) {
    budget.burn();
    call[1].list()->items[call[1].list()->size++] = call[2];
    call[0] = Value();
  }
  BRANCH(PyTryAppend, fits);
}

#undef STORE
#undef JUMP_WHEN
