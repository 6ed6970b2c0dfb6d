// assembler.h: writes one prototype's code, and hands out its registers. It knows nothing of syntax.
#pragma once

#include <cstdint>
#include <vector>

#include "base/compile_meter.h"
#include "myxo/bytecode/program.h"

namespace myxo {

using Register = uint32_t;

// Jumps to a place that is still ahead.
struct Label {
  std::vector<uint32_t> jumps;
};

class Assembler {
 public:
  // `codeSize` counts the whole program's words, which are limited.
  Assembler(uint32_t& codeSize, CompileMeter& meter);

  // Errors in the instructions that follow point here.
  Assembler& at(Span span) {
    site_.span = span;
    return *this;
  }

  void emit(Op op, uint32_t a = 0, uint32_t b = 0, uint32_t c = 0);
  void emitWide(Op op, uint32_t a, uint32_t wide, uint32_t b = 0);
  void emitConstant(Op op, uint32_t a, uint32_t b, Value constant, uint32_t c = 0);
  void load(Register target, Value constant) { emitConstant(Op::Load, target, 0, constant); }
  void move(Register target, Register source);
  // A move from a register that nothing will read again. Often the last instruction can write `target` itself.
  void moveResult(Register target, Register temporary);

  void jump(Op op, Label& label, uint32_t a = 0, uint32_t b = 0);
  void jumpConstant(Op op, Label& label, uint32_t a, uint32_t b, Value constant);
  void jumpBack(Op op, uint32_t target, uint32_t a = 0, uint32_t b = 0);
  void bind(Label& label);
  // The next instruction's place, as the target of a later jump back.
  uint32_t mark();

  // A step pays for a bounded run of instructions, so that steps bound time. Code longer than that pays more.
  [[nodiscard]] uint32_t stepsForCodeSince(uint32_t start) const;

  // Faults between the first two go to the instruction after the third.
  uint32_t beginGuard();
  void endGuard();
  void bindHandler(uint32_t handler);

  // Registers are handed out and taken back like a stack.
  Register reserve(uint32_t count = 1);
  [[nodiscard]] Register firstFree() const { return firstFree_; }
  void freeFrom(Register first) { firstFree_ = first; }

  // Counts something that takes as much room as a word of code.
  void countWord();
  [[nodiscard]] uint16_t narrow(size_t operand) const;

  Prototype& prototype() { return prototype_; }

 private:
  void append(Instruction word);
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(prototype_.code.size()); }
  void aim(uint32_t jump, uint32_t target);

  Prototype prototype_;
  uint32_t& codeSize_;
  CompileMeter& meter_;
  Site site_;
  Register firstFree_ = 0;
  uint32_t lastInstruction_ = 0;
  uint32_t lastTarget_ = 0;
};

// Takes back, when it ends, the registers that were reserved while it lived.
class RegisterScope {
 public:
  explicit RegisterScope(Assembler& assembler) : assembler_(assembler), first_(assembler.firstFree()) {}
  RegisterScope(const RegisterScope&) = delete;
  RegisterScope& operator=(const RegisterScope&) = delete;
  ~RegisterScope() { assembler_.freeFrom(first_); }

 private:
  Assembler& assembler_;
  Register first_;
};

}  // namespace myxo
