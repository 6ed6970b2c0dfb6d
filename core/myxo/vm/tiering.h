// tiering.h: finds a run's hot programs, offers them to the host for compiling, and runs the code that comes back.
// None of it changes what a run does, so none of it is charged or journaled.
#pragma once

#include <cstdint>
#include <string>

#include "myxo/bytecode/program.h"

namespace myxo {

struct Instance;
struct Machine;

class Tiering {
 public:
  explicit Tiering(Machine& machine) : machine_(machine) {}

  void beginTurn();
  // Credits the turn's steps to the program that it ended in.
  void endTurn();

  // Whether `interpret` has any reason to call `runCompiled`.
  [[nodiscard]] bool isActive() const { return isActive_; }
  // From the top frame's `pc`, for as long as it can. It never gives `Returned`.
  Handover runCompiled();

  // Between turns: whether a program should be compiled now. The next two are only for when one should.
  [[nodiscard]] bool hasHotProgram() const { return hot_ != nullptr; }
  // A JitRequest.
  [[nodiscard]] std::string request() const;
  // Notes that this many bytes were emitted for it. The host puts them in the result, if it could compile them.
  CompiledCode& settle(uint32_t bytes);

 private:
  [[nodiscard]] uint32_t room() const;

  Machine& machine_;
  const Instance* hot_ = nullptr;
  uint64_t stepsBeforeTurn_ = 0;
  uint32_t emittedBytes_ = 0;
  bool isActive_ = false;
};

}  // namespace myxo
