// heap.h: one run's memory: exact accounting, allocation, and a mark-and-sweep collector.
//
// Every byte is charged before it is allocated, and any charge may collect. C++ locals need no rooting, because the
// objects made since the last `safePoint` count as roots. That leaves two rules:
// - An object is fit to trace before the next charge.
// - An older object that C++ holds across a charge stays reachable from the roots.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

#include "myxo/object/budget.h"
#include "myxo/object/objects.h"

namespace myxo {

class Tracer {
 public:
  void mark(Value value) {
    if (value.isObject()) mark(value.as<Object>());
  }
  void mark(std::span<const Value> values);
  void mark(Object* object);
  void finish();

 private:
  void markChildren(Object& object);

  std::vector<Object*> unvisited_;  // Marking never recurses: data may be a million levels deep.
};

class Roots {
 public:
  virtual void trace(Tracer& tracer) = 0;
  // Lets go of whatever is only a cache. It may be called inside any charge.
  virtual void shed() = 0;

 protected:
  ~Roots() = default;
};

class Heap {
 public:
  // No one block is larger, whatever the limit, so sizes fit 32 bits.
  static constexpr uint64_t kLargestBlock = uint64_t{1} << 30;

  Heap(Roots& roots, Budget& budget, uint64_t limit, bool collectsAlways);
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  // Declares that every object in use is reachable from the roots.
  void safePoint() { recentCount_ = 0; }

  template <typename Kind>
  Kind* make(uint64_t trailingBytes = 0) {
    static_assert(sizeof(Kind) <= Kind::kBytes || sizeof(void*) > 4, "WebAssembly must not use more than is charged");
    auto* object = new (obtain(sizeof(Kind) + trailingBytes, Kind::kBytes + trailingBytes, trailingBytes)) Kind;
    object->kind = Kind::kKind;
    object->isMarked = false;
    object->next = objects_;
    objects_ = object;
    ++recentCount_;
    return object;
  }

  // A block that an object or a C++ owner must release. Filling it is paid for here, in steps.
  void* allocate(uint64_t bytes) { return obtain(bytes, bytes, bytes); }
  void release(void* block, size_t bytes) {
    refund(bytes);
    recycle(block, bytes);
  }

  // For memory that the run causes to exist elsewhere, such as its ledger.
  void charge(uint64_t bytes) {
    if (used_ + bytes > nextCollection_) makeRoom(bytes);
    used_ += bytes;
  }
  void refund(uint64_t bytes);

  // For a cache: charges only if that leaves plenty of room, and never collects.
  bool chargeIfSpare(uint64_t bytes);

  // For tasks, which borrow what the run isn't using.
  [[nodiscard]] uint64_t room() const { return limit_ - used_; }
  void collectForRoom();
  void notePeakElsewhere(uint64_t bytes);
  [[noreturn]] void raiseLimit() const;

  [[nodiscard]] uint64_t peak() const { return used_ > peak_ ? used_ : peak_; }
  [[nodiscard]] Budget& budget() const { return budget_; }

 private:
  // Small blocks that a sweep frees wait here for reuse, until the next sweep gives the rest back.
  static constexpr size_t kGrain = 8;
  static constexpr size_t kLargestRecycled = kBytesPerStep - kGrain;
  struct FreeBlock {
    FreeBlock* next;
  };

  static constexpr size_t grainsIn(uint64_t bytes) { return static_cast<size_t>((bytes + kGrain - 1) / kGrain); }

  void* obtain(uint64_t bytes, uint64_t bytesToCharge, uint64_t bytesToFill) {
    charge(bytesToCharge);
    if (bytes > kLargestRecycled) return obtainNew(bytes, bytesToCharge, bytesToFill);
    FreeBlock*& first = recycled_[grainsIn(bytes)];
    if (!first) return obtainNew(bytes, bytesToCharge, 0);
    FreeBlock* block = first;
    first = block->next;
    return block;
  }
  void* obtainNew(uint64_t bytes, uint64_t bytesCharged, uint64_t bytesToFill);
  void recycle(void* block, size_t bytes);
  void freeRecycled();

  void makeRoom(uint64_t bytes);
  void collect();
  void destroy(Object* object);
  template <typename Kind>
  void destroyAs(Kind* object, size_t trailingBytes);

  uint64_t used_ = 0;
  uint64_t nextCollection_ = 0;
  Object* objects_ = nullptr;  // Newest first.
  uint32_t recentCount_ = 0;
  std::array<FreeBlock*, kLargestRecycled / kGrain + 1> recycled_{};
  Roots& roots_;
  Budget& budget_;
  uint64_t limit_;
  uint64_t peak_ = 0;
  bool collectsAlways_;
  Tracer tracer_;
};

// A charge that lasts as long as the C++ object that it stands for.
class ScopedCharge {
 public:
  explicit ScopedCharge(Heap& heap) : heap_(heap) {}
  ScopedCharge(const ScopedCharge&) = delete;
  ScopedCharge& operator=(const ScopedCharge&) = delete;
  ~ScopedCharge() { heap_.refund(bytes_); }

  void add(uint64_t bytes) {
    heap_.charge(bytes);
    bytes_ += bytes;
  }
  [[nodiscard]] uint64_t bytes() const { return bytes_; }

 private:
  Heap& heap_;
  uint64_t bytes_ = 0;
};

}  // namespace myxo
