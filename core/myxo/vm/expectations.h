// expectations.h: `test` and `expect` at run time.
#pragma once

#include "myxo/bytecode/bytecode.h"
#include "myxo/object/fault.h"

namespace myxo {

struct Machine;

// `test` is the test's two registers: its name, and how many expectations the run had met before it.
void beginTest(Machine& machine, Value* test);
void endTest(Machine& machine, const Value* test);
void failTest(Machine& machine, Value name, const Fault& fault);

// Fails each test that stands after `end`, the place where the main script ended.
void failUnreachedTests(Machine& machine, Span end);

// `operands` are as `Expectation` describes.
void expect(Machine& machine, Expectation expectation, const Value* operands);

}  // namespace myxo
