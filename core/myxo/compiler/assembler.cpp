#include "myxo/compiler/assembler.h"

#include <algorithm>
#include <bit>

#include "base/diagnostic.h"
#include "base/text.h"

namespace myxo {
namespace {

constexpr uint32_t kWordsPerStep = 512;
// With the room that their vectors keep to grow into.
constexpr uint64_t kBytesPerWord = 48;
constexpr uint64_t kBytesPerPrototype = 256;

}  // namespace

Assembler::Assembler(uint32_t& codeSize, CompileMeter& meter) : codeSize_(codeSize), meter_(meter) {
  meter.add(kBytesPerPrototype);
}

uint16_t Assembler::narrow(size_t operand) const {
  if (operand <= UINT16_MAX) return static_cast<uint16_t>(operand);
  throw Diagnostic{"too-large", site_.span,
                   concat({"this needs more than ", UINT16_MAX, " names and values at once in one agent"}),
                   "keep them in a list or a mesh, or split the agent"};
}

void Assembler::countWord() {
  meter_.add(kBytesPerWord);
  if (++codeSize_ < Instruction::kLargestWide) return;
  throw Diagnostic{"too-large", site_.span, "this file compiles to too much code",
                   "pass data through `globals`, and split code into modules"};
}

void Assembler::append(Instruction word) {
  countWord();
  prototype_.code.push_back(word);
  prototype_.sites.push_back({site_.span, site_.handler, firstFree_});
}

void Assembler::emit(Op op, uint32_t a, uint32_t b, uint32_t c) {
  lastInstruction_ = size();
  append(Instruction(op, narrow(a), narrow(b), narrow(c)));
}

void Assembler::emitWide(Op op, uint32_t a, uint32_t wide, uint32_t b) {
  emit(op, a, b);
  prototype_.code.back().setWide(static_cast<int32_t>(wide));
}

void Assembler::emitConstant(Op op, uint32_t a, uint32_t b, Value constant, uint32_t c) {
  emit(op, a, b, c);
  append(std::bit_cast<Instruction>(constant));
}

void Assembler::move(Register target, Register source) {
  if (target != source) emit(Op::Move, target, source);
}

void Assembler::moveResult(Register target, Register temporary) {
  if (lastTarget_ < size()) {
    Instruction& last = prototype_.code[lastInstruction_];
    if (operandsOf(last.op()).starts_with('D') && last.a() == temporary) return last.setA(narrow(target));
  }
  move(target, temporary);
}

void Assembler::jump(Op op, Label& label, uint32_t a, uint32_t b) {
  label.jumps.push_back(size());
  emit(op, a, b);
}

void Assembler::jumpConstant(Op op, Label& label, uint32_t a, uint32_t b, Value constant) {
  label.jumps.push_back(size());
  emitConstant(op, a, b, constant);
}

void Assembler::jumpBack(Op op, uint32_t target, uint32_t a, uint32_t b) {
  emit(op, a, b);
  aim(lastInstruction_, target);
}

void Assembler::aim(uint32_t jump, uint32_t target) {
  Instruction& instruction = prototype_.code[jump];
  instruction.setWide(static_cast<int32_t>(target - jump - sizeOf(instruction.op())));
}

void Assembler::bind(Label& label) {
  for (const uint32_t jump : label.jumps) aim(jump, mark());
  label.jumps.clear();
}

uint32_t Assembler::mark() { return lastTarget_ = size(); }

uint32_t Assembler::stepsForCodeSince(uint32_t start) const { return (size() - start) / kWordsPerStep; }

uint32_t Assembler::beginGuard() {
  prototype_.handlers.push_back({.outer = site_.handler});
  return site_.handler = static_cast<uint32_t>(prototype_.handlers.size() - 1);
}

void Assembler::endGuard() { site_.handler = prototype_.handlers[site_.handler].outer; }

void Assembler::bindHandler(uint32_t handler) { prototype_.handlers[handler].target = mark(); }

Register Assembler::reserve(uint32_t count) {
  const Register first = firstFree_;
  firstFree_ = narrow(size_t{first} + count);
  prototype_.registerCount = std::max(prototype_.registerCount, firstFree_);
  return first;
}

}  // namespace myxo
