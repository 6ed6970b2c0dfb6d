// function_emitter.h: turns one prototype into one WebAssembly function. It has the control flow, the registers and the
// ways out; instructions.h has what each instruction does.
//
// A register is written to the fiber's stack at once, and is also kept in a local until the next entry or call. So the
// run's memory is always what the interpreter would have made it, and giving up needs only the instruction's place.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "myxo/jit/control_flow.h"
#include "myxo/jit/hints.h"
#include "myxo/jit/values.h"
#include "myxo/vm/jit_request.h"

namespace myxo::jit {

// A function takes the machine, its frame, its registers, the word to start at, and how many calls may nest in it.
inline constexpr uint32_t kParameterCount = 5;
// Its place among the module's types. The module's functions are the helpers, then the prototypes.
inline constexpr uint32_t kFunctionType = 0;
constexpr uint32_t functionOf(Helper helper) { return static_cast<uint32_t>(helper); }
constexpr uint32_t functionOf(uint32_t prototype) { return kHelperCount + prototype; }

class FunctionEmitter : public Body {
 public:
  using Action = std::function<void()>;
  // Emits the instruction at hand, or returns false to have the interpreter do it.
  using Translate = bool (*)(FunctionEmitter&, const Instruction&);

  FunctionEmitter(const JitRequest& jitRequest, const JitRequest::Unit& jitUnit, const LikelyCallees& callees);

  // Nothing, if it would be over `mostBytes` or has too many loops.
  std::optional<std::string> emit(Translate translate, size_t mostBytes);

  // A register, as bits or as a double. Neither has any effect that a later write could spoil.
  I64 bits(uint32_t reg);
  F64 number(uint32_t reg);
  std::optional<Value> constantIn(uint32_t reg);
  void write(uint32_t reg, const I64& value);
  void write(uint32_t reg, const F64& value);
  void write(uint32_t reg, Value value);
  void move(uint32_t to, uint32_t from);
  // After code that may have written any register.
  void reloadRegisters();
  // For a register that a guard has shown to be a number.
  void noteNumber(uint32_t reg) { cached_[reg].isNumber = true; }
  bool isKnownNumber(uint32_t reg) { return cached_[reg].isNumber; }

  // Computes it here, once. The local is good for this instruction.
  template <WasmType kType>
  Local<kType> let(const Expression<kType>& value) {
    Pool& pool = pools_[static_cast<size_t>(kType) - static_cast<size_t>(WasmType::F64)];
    if (pool.used == pool.locals.size()) pool.locals.push_back(newLocal<kType>().index);
    Local<kType> local(pool.locals[pool.used++]);
    set(local, value);
    return local;
  }

  // Unless it holds, the interpreter does this instruction. So nothing may have been changed before a guard.
  void guard(const I32& condition);
  // Guards in `common` fail often enough for the interpreter to be called in place, and not by way of the dispatcher.
  void orInterpret(const Action& common);
  void when(const I32& condition, const Action& then);
  void either(const I32& condition, const Action& then, const Action& otherwise);
  // To the instruction's target.
  void jump() { jumpTo(targetOf(code_[word_], word_)); }
  void jumpIf(const I32& condition);

  // Where the instruction at hand is in the engine's memory, and the one after it.
  [[nodiscard]] uint32_t address() const { return addressOfWord(word_); }
  [[nodiscard]] uint32_t nextAddress() const { return addressOfWord(word_ + sizeOf(code_[word_].op())); }

  const JitRequest& request;
  const JitRequest::Unit& unit;
  const LikelyCallees& likelyCallees;
  // By register: the likely callee that was read into it for a call that is yet to come.
  std::map<uint32_t, const JitRequest::Unit*> awaitedCalls;
  const Local<WasmType::I32> machine{0};
  const Local<WasmType::I32> frame{1};
  const Local<WasmType::I32> registers{2};
  const Local<WasmType::I32> nestingLeft{4};

 private:
  struct Cached {
    std::optional<I64> bits;
    std::optional<F64> number;
    std::optional<Value> constant;
    bool isNumber = false;
  };

  struct Pool {
    std::vector<uint32_t> locals;
    size_t used = 0;
  };

  // A loop that is being emitted. Each part is an inner loop or a run of code from an entry, by its first word.
  struct OpenLoop {
    struct Part {
      Label label;
      const Loop* inner = nullptr;
    };

    const Loop* loop;
    Label start;
    std::map<uint32_t, Part> parts;

    [[nodiscard]] const Part& partWith(uint32_t word) const { return std::prev(parts.upper_bound(word))->second; }
  };

  void emitLoop(const Loop& loop, Label start);
  void emitInnerLoop(const Loop& loop);
  void openParts(OpenLoop& open);
  void emitInstructions(uint32_t end);
  void interpret();
  void jumpTo(uint32_t target);
  Cached& overwrite(uint32_t reg);
  void carry(uint32_t reg);
  [[nodiscard]] F64 storedNumber(uint32_t reg) const { return loadFloat(registers, reg * sizeof(Value)); }
  void inBranch(const Action& action);
  // Of a file's top level, only the loops are worth their bytes.
  [[nodiscard]] bool isRunOnce(const Loop& loop) const { return unit.prototype == 0 && &loop == &flow_.whole; }
  [[nodiscard]] const OpenLoop& innermostWith(uint32_t word) const;
  [[nodiscard]] uint32_t addressOfWord(uint32_t word) const { return unit.address + word * sizeof(Instruction); }

  std::vector<Instruction> code_;
  ControlFlow flow_;
  Translate translate_ = nullptr;
  size_t mostBytes_ = 0;
  uint32_t word_ = 0;

  // The word to go to, for the dispatcher of each loop on the way, and for the interpreter.
  const Local<WasmType::I32> place_{3};
  const Local<WasmType::I32> outcome_ = newLocal<WasmType::I32>();  // What `runInstruction` gave.
  Label toInterpreter_;
  Label afterInterpreter_;
  std::optional<Label> miss_;  // Inside `orInterpret`.
  std::vector<OpenLoop> loops_;

  std::map<uint32_t, Cached> cached_;
  // By register: a local that has its bits throughout the open loops, so that a turn needn't wait for the last one's
  // store.
  std::map<uint32_t, Local<WasmType::F64>> carried_;
  std::vector<Local<WasmType::F64>> carriers_;  // The locals for that, which one loop leaves to the next.
  std::vector<uint32_t> written_;               // By this instruction.
  std::array<Pool, 4> pools_;                   // By type.
};

}  // namespace myxo::jit
