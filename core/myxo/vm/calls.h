// calls.h: entering and leaving frames in the general case. The interpreter has its own path for the plain one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "myxo/bytecode/builtin.h"
#include "myxo/vm/fiber.h"
#include "myxo/vm/instance.h"

namespace myxo {

// Calls what is in `slot`, the running frame's topmost register. Its result will take its place.
// The arguments are the registers after it, or the items of a list that outlives the call.
void call(Machine& machine, Value& slot, Arguments arguments);

// Raises what `call` would for a callee that is no agent, or is one that takes another number of arguments.
void checkCallable(Value callee, uint32_t argumentCount);

// It may begin a long operation: see PendingOperation::begin.
Value callBuiltin(Machine& machine, const Builtin& builtin, Arguments arguments);

// Gives the builtin that owns the running frame its next turn. False if it needs a new slice first.
bool stepBuiltin(Machine& machine);

// Where a builtin's frame goes on if the call that it made fails, or null if it lets failures through.
const Instruction* handlerOfBuiltin(const Frame& frame);

// A frame for `callee`, which goes at `slot` in the fiber's stack. Its registers are as they were.
Frame& pushFrame(Machine& machine, Fiber& fiber, size_t slot, Value callee);
void checkDepth(const Machine& machine);

// Gives a new fiber its first frame: `starter`, with `registers`.
void startFiber(Machine& machine, Fiber& fiber, Value starter, Arguments registers);

// Calls a module's top level, whose result will go to `slot`.
void enterModule(Machine& machine, Instance& instance, Value& slot);

Closure* newClosure(Machine& machine, Function& function);

// Fills `target` with a closure of one of the running file's prototypes.
void makeClosure(Machine& machine, uint32_t prototype, Value& target);

void leaveFrame(Machine& machine, Value result);
void abandonFrame(Machine& machine);

}  // namespace myxo
