// calls.h: entering and leaving frames in the general case. The interpreter has its own path for the plain one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "myxo/builtins/builtin.h"
#include "myxo/vm/fiber.h"
#include "myxo/vm/instance.h"

namespace myxo {

// Calls what is in `slot` with the `count` registers after it. Its result will take its place.
void call(Machine& machine, Value& slot, uint32_t count);

Value callBuiltin(Machine& machine, const Builtin& builtin, Arguments arguments);

// Gives the builtin that owns the running frame its next turn. False if it needs a new slice first.
bool stepBuiltin(Machine& machine);

// Starts a file's top level, with its closure at `slot` in the running fiber's stack.
void enterFile(Machine& machine, Instance& instance, size_t slot, Exit exit);

// Fills `target` with a closure of one of the running file's prototypes.
void makeClosure(Machine& machine, uint32_t prototype, Value& target);

void leaveFrame(Machine& machine, Value result);
void abandonFrame(Machine& machine);

}  // namespace myxo
