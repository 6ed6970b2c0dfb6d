// hints.h: guesses from the bytecode. A wrong one costs only time.
#pragma once

#include <map>
#include <vector>

#include "myxo/jit/control_flow.h"
#include "myxo/vm/jit_request.h"

namespace myxo::jit {

// By global slot: the agent that the top level puts there.
using LikelyCallees = std::map<uint32_t, const JitRequest::Unit*>;
LikelyCallees likelyCalleesIn(const JitRequest& request);

// The registers in which one turn of the loop leaves a number for the next.
std::vector<uint32_t> carriedNumbersIn(std::span<const Instruction> code, const Loop& loop);

}  // namespace myxo::jit
