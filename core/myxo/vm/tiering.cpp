#include "myxo/vm/tiering.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "myxo/bytecode/builtin.h"
#include "myxo/vm/interpreter.h"
#include "myxo/vm/jit_request.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/python_shortcuts.h"

namespace myxo {
namespace {

// A program is hot once it has run for about as long as compiling it would take.
uint64_t heatNeededBy(const Program& program) { return 50'000 + uint64_t{100} * program.codeSize; }

constexpr uint32_t kMostBytesForProgram = 256 << 10;
constexpr uint32_t kMostBytesForRun = 1 << 20;
constexpr uint32_t kFewestUsefulBytes = 4 << 10;
// Roughly what a browser needs for each byte that it compiles, machine code included.
constexpr uint32_t kMemoryPerByte = 16;
constexpr size_t kMostWordsOffered = 64 << 10;
// A shorter callback is interpreted in less time than it takes to enter its code.
constexpr size_t kFewestWordsWorthEntering = 24;
constexpr size_t kMostPrototypes = 4096;

template <typename Pointer>
uint32_t addressOf(Pointer pointer) {
  return static_cast<uint32_t>(std::bit_cast<uintptr_t>(pointer));
}

// Compiled code passes a Value as its bits, and takes any small result as 32.
template <auto kShortcut>
[[gnu::flatten]] auto onBits(uint64_t a, uint64_t b) {
  return kShortcut(std::bit_cast<Value>(a), std::bit_cast<Value>(b));
}

bool areSameStrings(Value a, Value b) { return haveSameBytes(*a.string(), *b.string()); }

// The fast path can't afford the call that hashes a new string, so it finds no such key.
template <auto kLookUp>
Mesh::Entry* withHashedKey(Value subject, Value key) {
  if (subject.isMesh() && isChained(*subject.mesh()) && isShortString(key)) std::ignore = key.string()->hash();
  return kLookUp(subject, key);
}

// Takes a builtin such as `map` as far as its next call or its return. `Returned` says that it got there.
Handover runBuiltinFrame(Machine& machine, const Frame& frame) {
  static_assert(kCommonSlowOps.front() == Op::Step);
  if (frame.pc->op() == Op::Step) {
    const uintptr_t outcome = kSlowRunners.front()(machine, *frame.pc);
    if (outcome <= static_cast<uintptr_t>(Handover::Declined)) return static_cast<Handover>(outcome);
  }
  const Value callee = frame.registers[kCallee];
  if (callee.isClosure() && callee.closure()->function->prototype->code.size() < kFewestWordsWorthEntering)
    return Handover::Declined;
  return runFastPathOnce(machine, *frame.pc) ? Handover::Returned : Handover::Declined;
}

}  // namespace

void Tiering::beginTurn() {
  hot_ = nullptr;
  stepsBeforeTurn_ = machine_.budget.steps();
  const auto isCompiled = [](const auto& instance) { return instance->program->compiled.enter != nullptr; };
  const JitMode mode = machine_.options.jit;
  isActive_ =
      mode == JitMode::Always || (mode == JitMode::WhenHot && std::ranges::any_of(machine_.instances, isCompiled));
}

void Tiering::endTurn() {
  if (machine_.options.jit == JitMode::Off) return;
  const Frame* frame = machine_.current() ? machine_.current()->scriptFrame() : nullptr;
  const Instance& instance = frame ? *frame->function()->instance : *machine_.instances.front();
  const Program& program = *instance.program;
  program.compiled.heat += machine_.budget.steps() - stepsBeforeTurn_;
  if (program.compiled.isSettled || program.compiled.heat < heatNeededBy(program)) return;
  const size_t count = program.prototypes.size();
  if (count <= kMostPrototypes && room() >= kFewestUsefulBytes + count * JitRequest::kBytesPerUnit) hot_ = &instance;
}

Handover Tiering::runCompiled() {
  while (true) {
    Frame& frame = *machine_.fiber->top;
    const Function* function = frame.function();
    if (!function) {
      if (const Handover handover = runBuiltinFrame(machine_, frame); handover != Handover::Returned) return handover;
      continue;
    }
    const Program& program = *function->instance->program;
    if (!program.compiled.enter) {
      if (machine_.options.jit != JitMode::Always || program.compiled.heat >= heatNeededBy(program))
        return Handover::Declined;
      program.compiled.heat = heatNeededBy(program);
      return Handover::Stopped;
    }
    const auto handover = static_cast<Handover>(
        program.compiled.enter(machine_, frame, frame.registers, static_cast<uint32_t>(frame.pc - function->code),
                               static_cast<uint32_t>(function->prototype - program.prototypes.data())));
    if (handover != Handover::Returned) return handover;
  }
}

uint32_t Tiering::room() const {
  return static_cast<uint32_t>(std::min<uint64_t>(
      {kMostBytesForProgram, kMostBytesForRun - emittedBytes_, machine_.heap.room() / kMemoryPerByte}));
}

std::string Tiering::request() const {
  JitRequest request{.mostBytes = room(),
                     .prototypes = addressOf(hot_->program->prototypes.data()),
                     .asciiStrings = addressOf(kAsciiStrings.data()),
                     .helpers = {addressOf(onBits<areSameStrings>), addressOf(onBits<withHashedKey<quickEntry>>),
                                 addressOf(onBits<withHashedKey<python::quickDictEntry>>), addressOf(runInstruction)}};
  std::ranges::transform(kSlowRunners, &request.helpers[kFirstRunner + 1], addressOf<decltype(&runInstruction)>);
  // Where not all will fit, the agents that have been called come first.
  size_t words = 0;
  for (const bool wantsCalled : {true, false}) {
    for (const Function& function : hot_->functions) {
      const auto index = static_cast<uint32_t>(&function - hot_->functions.data());
      const bool isCalled = index == 0 || function.callsUntilMemo != machine_.options.promoteAt;
      if (isCalled != wantsCalled) continue;
      const size_t size = function.prototype->code.size();
      const size_t offered = words + size <= kMostWordsOffered ? size : 0;
      words += offered;
      request.units.push_back({index,
                               function.plainArity,
                               function.registerCount,
                               addressOf(function.code),
                               {reinterpret_cast<const char*>(function.code), offered * sizeof(Instruction)}});
    }
  }
  return encode(request);
}

CompiledCode& Tiering::settle(uint32_t bytes) {
  emittedBytes_ = std::min(kMostBytesForRun, emittedBytes_ + bytes);
  CompiledCode& code = std::exchange(hot_, nullptr)->program->compiled;
  code.isSettled = true;
  return code;
}

}  // namespace myxo
