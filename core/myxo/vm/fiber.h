// fiber.h: a line of execution, as plain data: its registers and its call frames. The main script is one too.
// Nothing of a script sits on the C++ stack, which is why a run can stop anywhere.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "myxo/bytecode/program.h"
#include "myxo/object/fault.h"
#include "myxo/object/heap.h"

namespace myxo {

struct Channel;
struct Fiber;
struct Global;

// What returning from a frame must do besides hand back a value.
enum class Exit : uint8_t { Plain, Memoize, MemoizeInImpureCaller, FinishModule, FinishFiber, RepeatInCaller };

// What is being called stands just below the frame's registers, and its result takes that place.
struct Frame {
  static constexpr uint32_t kBytes = 24;

  const Instruction* pc = nullptr;  // Just past the instruction that is running.
  Value* registers = nullptr;
  Global* globals = nullptr;
  Exit exit = Exit::Plain;
  uint32_t memoClock = 0;

  [[nodiscard]] Value& callee() const { return registers[-1]; }
  // Null in the frame of a builtin.
  [[nodiscard]] Function* function() const { return callee().isClosure() ? callee().closure()->function : nullptr; }
  // Whether it runs what the script's author wrote.
  [[nodiscard]] bool isShown() const;
  // These two are only for script code.
  [[nodiscard]] const Site& site() const;
  [[nodiscard]] Place place() const;
};

// A fiber's place in the queue of one channel.
struct Waiter {
  static constexpr uint32_t kBytes = 24;

  Fiber* fiber = nullptr;
  Channel* channel = nullptr;
  Waiter* previous = nullptr;
  Waiter* next = nullptr;
};

struct Fiber : Object {
  static constexpr ObjectKind kKind = ObjectKind::Fiber;
  static constexpr uint32_t kBytes = 176;  // With its entries in the scheduler.

  enum class State : uint8_t { Ready, Asking, WantsCallSlot, Taking, Giving, Weaving, Awaiting, Done, Failed };
  // Why it was woken. With None, it just tries again.
  enum class Signal : uint8_t { None, Completed, TimedOut };

  struct Timer {
    double dueMs = 0;
    uint32_t serial = 0;  // From 1.

    bool operator<(const Timer& other) const {
      return dueMs != other.dueMs ? dueMs < other.dueMs : serial < other.serial;
    }
  };

  Frame* top = nullptr;          // Null when it has no frames.
  Frame* lastAllowed = nullptr;  // A call from this frame must grow the frames or is too deep.
  Value* stackEnd = nullptr;
  std::vector<Value> stack;
  std::vector<Frame> frames;
  bool repeatsInstruction = false;  // It stopped before its instruction took effect.

  State state = State::Ready;
  Signal signal = Signal::None;
  uint32_t id = 0;
  std::string_view name;
  std::vector<Waiter> waits;
  Timer timer;
  Value payload;                 // What it is giving, has been given, or has ended with.
  uint32_t payloadIndex = 0;     // Which of its waits brought it.
  std::unique_ptr<Fault> fault;  // To raise when it next runs, or what it failed with.
  uint32_t faultBytes = 0;

  [[nodiscard]] bool hasEnded() const { return state >= State::Done; }
  Signal takeSignal() { return std::exchange(signal, Signal::None); }
  // The innermost frame that is script code, if there is one: a builtin acts for the file that called it.
  [[nodiscard]] const Frame* scriptFrame() const;
  [[nodiscard]] uint32_t depth() const { return top ? static_cast<uint32_t>(top - frames.data()) + 1 : 0; }

  // Makes room for one more frame and `registerCount` registers in all. The registers may move.
  void reserve(Heap& heap, size_t registerCount, uint32_t maxDepth);
  void pop() { top = top == frames.data() ? nullptr : top - 1; }
  void trace(Tracer& tracer);
  void releaseStack(Heap& heap);
};

}  // namespace myxo
