#include "myxo/python/objects/sets.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "myxo/python/objects/comparison.h"
#include "myxo/python/objects/iteration.h"

namespace myxo::python {
namespace {

constexpr uint32_t kFewestSlots = 8;
constexpr uint64_t kAdjacentProbes = 9;

}  // namespace

Set::Set(Heap& heap) : heap_(heap), list_(*makeFilledList(heap, kHeaderSize + kFewestSlots, Value::absent())) {
  asKind(Kind::Set, &list_);
  std::fill_n(list_.items, kHeaderSize, Value::fromIndex(0));
}

Set Set::of(Heap& heap, Value items) {
  Set set(heap);
  set.addAll(items);
  return set;
}

Value& Set::probe(Value item) const {
  const std::span<Value> table = slots();
  const uint64_t mask = table.size() - 1;
  auto perturbation = static_cast<uint64_t>(hashOf(heap_.budget(), item));
  Value* reusable = nullptr;
  for (uint64_t start = perturbation & mask;; start = (start * 5 + 1 + (perturbation >>= 5)) & mask) {
    for (Value& slot : table.subspan(start, start + kAdjacentProbes <= mask ? kAdjacentProbes + 1 : 1)) {
      if (slot.isAbsent()) return reusable ? *reusable : slot;
      if (slot.is(kRemoved)) reusable = &slot;
      if (!slot.is(kRemoved) && areSame(heap_, slot, item)) return slot;
    }
    heap_.budget().spend(1);
  }
}

void Set::add(Value item) {
  Value& slot = probe(item);
  if (isItem(slot)) return;
  setCount(kSize, count(kSize) + 1);
  if (!std::exchange(slot, item).isAbsent()) return;
  setCount(kFilled, count(kFilled) + 1);
  if (uint64_t{count(kFilled)} * 5 >= uint64_t{slots().size() - 1} * 3)
    resize(uint64_t{count(kSize)} * (count(kSize) > 50'000 ? 2 : 4));
}

void Set::resize(uint64_t leastRoom) {
  const auto slotCount = static_cast<uint32_t>(std::max<uint64_t>(kFewestSlots, std::bit_ceil(leastRoom + 1)));
  const Set larger(heap_, makeFilledList(heap_, kHeaderSize + slotCount, Value::absent()));
  std::copy_n(list_.items, kHeaderSize, larger.list_.items);
  heap_.budget().spendOnBytes(slots().size_bytes());
  for (const Value slot : slots()) {
    if (isItem(slot)) larger.probe(slot) = slot;
  }
  become(larger);
  setCount(kFilled, count(kSize));
}

void Set::become(const Set& other) {
  std::swap(list_.items, other.list_.items);
  std::swap(list_.size, other.list_.size);
  std::swap(list_.capacity, other.list_.capacity);
}

bool Set::discard(Value item) {
  Value& slot = probe(item);
  if (!isItem(slot)) return false;
  slot = kRemoved;
  setCount(kSize, count(kSize) - 1);
  return true;
}

Value Set::pop() {
  if (count(kSize) == 0) return Value::absent();
  size_t place = count(kLastPopped);
  while (!isItem(slots()[place % slots().size()])) ++place;
  heap_.budget().spendOnBytes((place - count(kLastPopped)) * sizeof(Value));
  place %= slots().size();
  setCount(kLastPopped, place + 1);
  setCount(kSize, count(kSize) - 1);
  return std::exchange(slots()[place], kRemoved);
}

void Set::addAll(Value items) {
  if (items.is(*this)) return;
  const bool isSet = isA(items, Kind::Set);
  const uint64_t known = isSet || isA(items, Kind::Dict) ? lengthOf(items) : 0;
  if (known > 0 && (count(kFilled) + known) * 5 >= uint64_t{slots().size() - 1} * 3) resize((count(kSize) + known) * 2);
  if (isSet && count(kFilled) == 0 && items.list()->size == list_.size && field(items, kFilled).index() == known) {
    std::ranges::copy(itemsOf(items), list_.items);
    return setCount(kLastPopped, 0);
  }
  for (Iteration each(heap_, items); each.next();) add(*each);
}

void Set::discardAll(Value items) {
  if (items.is(*this)) return become(Set(heap_));
  for (Iteration each(heap_, items); each.next();) discard(*each);
  if (count(kFilled) - count(kSize) > (slots().size() - 1) / 4)
    resize(uint64_t{count(kSize)} * (count(kSize) > 50'000 ? 2 : 4));
}

void Set::toggleAll(Value items) {
  if (items.is(*this)) return become(Set(heap_));
  for (Iteration each(heap_, isA(items, Kind::Set) ? items : Value(of(heap_, items))); each.next();) {
    if (!discard(*each)) add(*each);
  }
}

Set Set::intersection(Value items) const {
  if (items.is(*this)) return of(heap_, items);
  if (isA(items, Kind::Set) && sizeOf(items) > count(kSize)) return Set(heap_, items).intersection(*this);
  Set common(heap_);
  for (Iteration each(heap_, items); each.next();) {
    if (has(*each)) common.add(*each);
  }
  return common;
}

Set Set::difference(Value items) const {
  const bool isLookedUp = (isA(items, Kind::Set) || isA(items, Kind::Dict)) && count(kSize) / 4 <= lengthOf(items);
  Set rest = isLookedUp ? Set(heap_) : of(heap_, *this);
  if (!isLookedUp) rest.discardAll(items);
  for (Iteration each(heap_, *this); isLookedUp && each.next();) {
    if (!contains(heap_, items, *each)) rest.add(*each);
  }
  return rest;
}

}  // namespace myxo::python
