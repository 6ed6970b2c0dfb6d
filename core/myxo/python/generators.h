// generators.h: frames that stop and go on later. While one is stopped, its registers are in a list on the heap.
//
// An instruction that needs script code to run first, as a loop does of a generator, pushes that code's frame above its
// own registers, and is repeated when the frame goes.
#pragma once

#include "myxo/python/objects/values.h"
#include "myxo/vm/machine.h"

namespace myxo::python {

// Calls `function`, drops its result, and repeats the running instruction.
void callAndRepeat(Machine& machine, Value function, std::span<const Value> arguments);

// Returns from the running frame with a Generator or a Coroutine that will go on from here.
void suspend(Machine& machine, Kind kind);

// Runs a generator until its next item, or if `how` is Draining until its end, and repeats the running instruction.
void resume(Machine& machine, Value generator, State how = State::Running);
// These are for the running generator.
void yield(Machine& machine, Value item);
void finish(Machine& machine);
void finishBy(Machine& machine, Value exception);

// Runs a coroutine in the running fiber, or waits for a task. Data is already its own result.
void await(Machine& machine, Value& slot);

}  // namespace myxo::python
