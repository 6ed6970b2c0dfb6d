// fiber.h: a line of execution, as plain data: its registers and its call frames. The main script is one too.
// Nothing of a script sits on the C++ stack, which is why a run can stop anywhere.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "myxo/compiler/program.h"
#include "myxo/vm/fault.h"
#include "myxo/vm/heap.h"

namespace myxo {

struct Global;

// What returning from a frame must do besides hand back a value.
enum class Exit : uint8_t { Plain, Memoize, MemoizeInImpureCaller, FinishModule, FinishFiber };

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
  // These two are only for script code.
  [[nodiscard]] const Site& site() const;
  [[nodiscard]] Place place() const;
};

struct Fiber : Object {
  static constexpr ObjectKind kKind = ObjectKind::Fiber;
  static constexpr uint32_t kBytes = 96;

  Frame* top = nullptr;          // Null when it has no frames.
  Frame* lastAllowed = nullptr;  // A call from this frame must grow the frames or is too deep.
  Value* stackEnd = nullptr;
  std::vector<Value> stack;
  std::vector<Frame> frames;
  bool repeatsInstruction = false;      // It stopped before its instruction took effect.
  std::unique_ptr<Fault> faultToRaise;  // When it next runs.

  [[nodiscard]] uint32_t depth() const { return top ? static_cast<uint32_t>(top - frames.data()) + 1 : 0; }

  // Makes room for one more frame and `registerCount` registers in all. The registers may move.
  void reserve(Heap& heap, size_t registerCount, uint32_t maxDepth);
  void pop() { top = top == frames.data() ? nullptr : top - 1; }
  void trace(Tracer& tracer);
  void releaseStack(Heap& heap);
};

}  // namespace myxo
