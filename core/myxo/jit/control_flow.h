// control_flow.h: a prototype's jump targets and loops. WebAssembly has only nested blocks, so the loops must nest.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "myxo/bytecode/bytecode.h"

namespace myxo::jit {

// The words from `begin` up to `end`. Every backward jump goes to the `begin` of a loop that it is in.
struct Loop {
  uint32_t begin = 0;
  uint32_t end = 0;
  std::vector<Loop> inner;
};

struct ControlFlow {
  explicit ControlFlow(std::span<const Instruction> code);

  Loop whole;
  size_t loopCount = 0;
  // By word: whether control can arrive other than from the instruction before, by a jump or by a return.
  std::vector<bool> isEntry;
};

// A copy, since the bytes of a request are not aligned.
std::vector<Instruction> instructionsIn(std::string_view bytes);

inline bool jumps(const Instruction& instruction) { return operandsOf(instruction.op()).ends_with('J'); }

inline uint32_t targetOf(const Instruction& instruction, uint32_t word) {
  return word + sizeOf(instruction.op()) + instruction.wide();
}

}  // namespace myxo::jit
