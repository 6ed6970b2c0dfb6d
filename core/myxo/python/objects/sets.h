// sets.h: Python's sets. They probe and grow as CPython's do, so that a set of numbers comes out in the same order.
#pragma once

#include "myxo/python/objects/values.h"

namespace myxo::python {

class Set {
 public:
  Set(Heap& heap, Value set) : heap_(heap), list_(*set.list()) {}
  explicit Set(Heap& heap);
  // A new one, with the items of any iterable.
  static Set of(Heap& heap, Value items);

  operator Value() const { return &list_; }

  static uint32_t sizeOf(Value set) { return field(set, kSize).index(); }
  // Some are not items.
  static std::span<Value> slotsOf(Value set) { return itemsOf(set).subspan(kHeaderSize); }
  static bool isItem(Value slot) { return !slot.isAbsent() && !slot.is(kRemoved); }

  [[nodiscard]] bool has(Value item) const { return isItem(probe(item)); }
  void add(Value item);
  bool discard(Value item);
  // Absent if it is empty.
  Value pop();
  // Takes over the items of a set that nothing else refers to.
  void become(const Set& other);

  // These take any iterable.
  void addAll(Value items);
  void discardAll(Value items);
  void toggleAll(Value items);
  [[nodiscard]] Set intersection(Value items) const;
  [[nodiscard]] Set difference(Value items) const;

 private:
  enum : uint8_t { kSize, kFilled, kLastPopped, kHeaderSize };
  static constexpr Value kRemoved = Value::fromBuiltin(0);

  [[nodiscard]] uint32_t count(uint32_t which) const { return list_.items[which].index(); }
  void setCount(uint32_t which, size_t count) const {
    list_.items[which] = Value::fromIndex(static_cast<uint32_t>(count));
  }
  [[nodiscard]] std::span<Value> slots() const { return slotsOf(*this); }
  // The item's slot, or where it would go.
  [[nodiscard]] Value& probe(Value item) const;
  void resize(uint64_t leastRoom);

  Heap& heap_;
  List& list_;
};

}  // namespace myxo::python
