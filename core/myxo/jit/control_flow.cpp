#include "myxo/jit/control_flow.h"

#include <algorithm>
#include <cstring>

namespace myxo::jit {
namespace {

// Finds the loops that begin inside `loop`, which grows to hold any that ends after it.
void nest(Loop& loop, uint32_t from, std::span<const uint32_t> endOfLoopAt) {
  for (uint32_t word = from; word < loop.end; ++word) {
    if (endOfLoopAt[word] == 0) continue;
    Loop& inner = loop.inner.emplace_back(word, endOfLoopAt[word]);
    nest(inner, word + 1, endOfLoopAt);
    loop.end = std::max(loop.end, inner.end);
    word = inner.end - 1;
  }
}

}  // namespace

std::vector<Instruction> instructionsIn(std::string_view bytes) {
  std::vector<Instruction> code(bytes.size() / sizeof(Instruction), Instruction(Op::Step));
  std::memcpy(code.data(), bytes.data(), bytes.size());
  return code;
}

ControlFlow::ControlFlow(std::span<const Instruction> code)
    : whole{0, static_cast<uint32_t>(code.size())}, isEntry(code.size() + 1) {
  std::vector<uint32_t> endOfLoopAt(code.size());
  isEntry[0] = true;
  for (uint32_t word = 0, next = 0; word < code.size(); word = next) {
    const Instruction& instruction = code[word];
    next = word + sizeOf(instruction.op());
    if (instruction.op() == Op::Call || instruction.op() == Op::PyCall) isEntry[next] = true;
    if (!jumps(instruction)) continue;
    const uint32_t target = targetOf(instruction, word);
    isEntry[target] = true;
    if (target > word) continue;
    if (endOfLoopAt[target] == 0) ++loopCount;
    endOfLoopAt[target] = next;
    isEntry[next] = true;
  }
  nest(whole, 0, endOfLoopAt);
}

}  // namespace myxo::jit
