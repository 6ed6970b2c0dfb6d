// interpreter.h: runs the current fiber's bytecode. The work is split in two:
// - fast_path.cpp has the common case of the common instructions. It calls nothing, so its state stays in machine
//   registers, and it can neither allocate nor raise.
// - interpreter.cpp has the whole meaning of every instruction that the fast path may give up on.
// A hot program's compiled code takes the place of the first, and calls both for what it doesn't do itself.
#pragma once

#include <array>

#include "myxo/bytecode/bytecode.h"

namespace myxo {

struct Machine;

// Until the slice is spent, or the fiber parks or ends. Lets faults out.
void interpret(Machine& machine);

// Returns the first instruction that it can't finish, which has had no effect yet. The top frame's `pc` is stale.
const Instruction& runFastPath(Machine& machine);
// Does just this one and sets the top frame's `pc`, or returns false.
bool runFastPathOnce(Machine& machine, const Instruction& instruction);

// For compiled code: does one instruction of the top frame. Returns the address of that frame's next, or a Handover.
uintptr_t runInstruction(Machine& machine, const Instruction& instruction);

// Instructions that have no fast path and are common in hot code. Each has a `runInstruction` with its case alone.
inline constexpr std::array kCommonSlowOps{Op::Step,     Op::CallBuiltin, Op::NewList, Op::NewMesh,  Op::NewCell,
                                           Op::SeedCell, Op::Closure,     Op::Concat,  Op::WalkBegin};
// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it is `constinit`.
extern constinit const std::array<decltype(&runInstruction), kCommonSlowOps.size()> kSlowRunners;

}  // namespace myxo
