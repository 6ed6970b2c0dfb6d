// unwind.h: what becomes of a fault: a handler takes it, or it is written up for the host.
#pragma once

#include "myxo/object/fault.h"
#include "myxo/vm/events.h"

namespace myxo {

struct Machine;

// Leaves the running fiber at the nearest handler that takes the fault, which moves to `Machine::caught`.
// If there is none it changes nothing, so the stack can still be explained.
bool unwind(Machine& machine, Fault& fault);

// Gives the fault its place and its callers, so that it can outlast the stack that it arose on.
void pin(const Machine& machine, Fault& fault);

// The mesh that `rescue` binds, for the fault that was just caught.
Value takeCaught(Machine& machine);

// With its stack, and the best hint that the running code suggests. Sending its value may raise a limit.
ScriptError explain(Machine& machine, Fault fault);

// For a fault in code that never ran.
ScriptError locate(const Fault& fault, Place place);

}  // namespace myxo
