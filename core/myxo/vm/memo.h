// memo.h: remembers the results of calls that turned out to be pure.
//
// Purity is watched, not guessed. Whatever reads outer data, writes outside its call or has an effect calls `taint`,
// and a call's result is kept only if nothing did so while it ran. Reading an outer agent is pure, which is what lets
// recursion be cached; so replacing any binding that holds an agent must call `invalidate`.
//
// The table is bounded, costs no steps, and is given up whenever memory is short. An agent that it doesn't help is
// left alone for longer and longer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "myxo/vm/fiber.h"
#include "myxo/vm/instance.h"

namespace myxo {

class Memo {
 public:
  // The callee, then its arguments.
  using Call = std::span<const Value>;

  explicit Memo(Heap& heap) : heap_(heap) {}

  void taint() { isTainted_ = true; }
  void taintIf(bool condition) { isTainted_ |= condition; }
  void noteOuterRead(Value value) { taintIf(value.isData()); }
  void invalidate();
  static constexpr size_t offsetOfTaint() { return offsetof(Memo, isTainted_); }

  // Whether this call could be cached. If not, that counts against its agent.
  static bool suits(Function& function, Call call);
  // The call's result, or absent.
  Value recall(Function& function, Call call);

  // Starts watching a new frame. `endWatch` or `abandonWatch` must follow when the frame goes.
  void beginWatch(Frame& frame);
  void endWatch(const Frame& frame, Value result);
  void abandonWatch(const Frame& frame);

  // How many agents of the file have a cached result.
  [[nodiscard]] uint32_t countPromoted(const Instance& file) const;

  // Calls `visit(callee)` for each cached result.
  template <typename Visitor>
  void forEachCallee(Visitor visit) const {
    for (const Slot& slot : slots_) {
      if (slot.record != 0) visit(records_[slot.record - 1]);
    }
  }

  void trace(Tracer& tracer) const { tracer.mark(records_); }
  void clear();

 private:
  struct Slot {
    uint32_t hash = 0;
    uint32_t record = 0;  // One more than its offset in `records_`; 0 if the slot is free.
  };

  // The steps that the run would have taken so far with no cache, roughly.
  [[nodiscard]] uint32_t clock() const { return static_cast<uint32_t>(heap_.budget().steps()) + stepsSaved_; }
  Slot* probe(uint32_t hash, Call call);
  bool makeRoom(size_t recordSize);
  void store(Call call, Value result, uint32_t cost);

  bool isTainted_ = false;
  Heap& heap_;
  std::vector<Slot> slots_;
  std::vector<Value> records_;  // Each is a call, its result, and the steps that it took.
  size_t recordRoom_ = 0;
  uint32_t count_ = 0;
  uint32_t stepsSaved_ = 0;
  uint64_t chargedBytes_ = 0;
};

}  // namespace myxo
