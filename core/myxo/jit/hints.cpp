#include "myxo/jit/hints.h"

#include <algorithm>
#include <set>

namespace myxo::jit {
namespace {

// More would not stay in the processor's registers.
constexpr size_t kMostForLoop = 8;

std::vector<uint32_t> numbersReadBy(const Instruction& instruction) {
  const Op op = instruction.op();
  const auto isIn = [op](Op first, Op last) { return op >= first && op <= last; };
  if (isIn(Op::Add, Op::Remainder) || isIn(Op::Min, Op::Max)) return {instruction.b(), instruction.c()};
  if (isIn(Op::AddK, Op::Negate) || isIn(Op::Abs, Op::SquareRoot) || op == Op::SetIndex) return {instruction.b()};
  if (isIn(Op::JumpIfLess, Op::JumpUnlessAtMost)) return {instruction.a(), instruction.b()};
  if (isIn(Op::JumpIfEqualK, Op::JumpUnlessAtLeastK) || op == Op::RepeatNext) return {instruction.a()};
  if (op == Op::RangeNext) return {instruction.a() + 2U};
  if (op == Op::GetIndex) return {instruction.c()};
  return {};
}

std::vector<uint32_t> registersWrittenBy(const Instruction& instruction) {
  if (instruction.op() == Op::RangeNext) return {instruction.a() + 2U, instruction.b()};
  if (instruction.op() == Op::RepeatNext || operandsOf(instruction.op()).starts_with('D')) return {instruction.a()};
  return {};
}

}  // namespace

LikelyCallees likelyCalleesIn(const JitRequest& request) {
  std::vector<const JitRequest::Unit*> byPrototype(request.units.size());
  for (const JitRequest::Unit& unit : request.units) byPrototype[unit.prototype] = &unit;
  const std::vector<Instruction> code = instructionsIn(byPrototype.front()->code);
  LikelyCallees callees;
  for (size_t word = 0; word + 1 < code.size(); word += sizeOf(code[word].op())) {
    const Instruction& next = code[word + 1];
    if (code[word].op() == Op::Closure && (next.op() == Op::SeedGlobal || next.op() == Op::PySetGlobal))
      callees[next.wide()] = byPrototype[code[word].wide()];
  }
  return callees;
}

std::vector<uint32_t> carriedNumbersIn(std::span<const Instruction> code, const Loop& loop) {
  std::vector<uint32_t> readFirst;
  std::set<uint32_t> met;
  std::set<uint32_t> written;
  auto inner = loop.inner.begin();
  for (uint32_t word = loop.begin; word < loop.end;) {
    if (inner != loop.inner.end() && inner->begin == word) {
      word = inner++->end;
      continue;
    }
    for (const uint32_t reg : numbersReadBy(code[word])) {
      if (met.insert(reg).second) readFirst.push_back(reg);
    }
    for (const uint32_t reg : registersWrittenBy(code[word])) met.insert(reg), written.insert(reg);
    word += sizeOf(code[word].op());
  }
  std::erase_if(readFirst, [&](uint32_t reg) { return !written.contains(reg); });
  readFirst.resize(std::min(readFirst.size(), kMostForLoop));
  return readFirst;
}

}  // namespace myxo::jit
