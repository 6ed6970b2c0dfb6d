#include "myxo/object/lists.h"

#include <algorithm>

namespace myxo {
namespace {

uint64_t slackFor(uint32_t size) { return std::max(4U, size < 1024 ? size : size / 2); }

// Moves the items to a block of their own, with this many free places before and after them.
void relocate(Heap& heap, List& list, uint64_t before, uint64_t after) {
  const uint64_t places = before + list.size + after;
  if (places == 0) return;
  Value* const items = static_cast<Value*>(heap.allocate(places * sizeof(Value))) + before;
  std::ranges::copy(list.view(), items);
  if (const size_t owned = size_t{list.front} + list.capacity; owned > 0) {
    heap.release(list.items - list.front, owned * sizeof(Value));
  }
  list.items = items;
  list.front = static_cast<uint32_t>(before);
  list.capacity = static_cast<uint32_t>(places - before);
}

}  // namespace

List* makeList(Heap& heap, uint64_t capacity) {
  auto* list = heap.make<List>();
  if (capacity > 0) {
    list->items = static_cast<Value*>(heap.allocate(capacity * sizeof(Value)));
    list->capacity = static_cast<uint32_t>(capacity);
  }
  return list;
}

List* makeList(Heap& heap, std::span<const Value> items) {
  List* list = makeList(heap, items.size());
  // A loop, because most lists are short and a call to memmove would cost more than the copy.
  for (const Value item : items) list->items[list->size++] = item;
  return list;
}

List* makeFilledList(Heap& heap, uint32_t size, Value item) {
  List* list = makeList(heap, size);
  std::fill_n(list->items, list->size = size, item);
  return list;
}

void partFromSnapshot(Heap& heap, List& list) {
  List& snapshot = *list.twin;
  if (snapshot.walkers > 0) {
    relocate(heap, snapshot, 0, 0);
  } else {
    snapshot.size = 0;
  }
  list.twin = snapshot.twin = nullptr;
}

// Each end keeps some of the other's slack, or pushing and unshifting by turns would copy every time.
void growBack(Heap& heap, List& list, uint64_t extra) {
  const uint64_t slack = slackFor(list.size);
  relocate(heap, list, std::min<uint64_t>(list.front, slack / 2), std::max(extra, slack));
}

void unshift(Heap& heap, List& list, Value item) {
  prepareToChange(heap, list);
  const uint64_t slack = slackFor(list.size);
  if (list.front == 0) relocate(heap, list, slack, std::min<uint64_t>(list.capacity - list.size, slack / 2));
  --list.front;
  ++list.capacity;
  ++list.size;
  *--list.items = item;
}

void pushAll(Heap& heap, List& list, std::span<const Value> items) {
  prepareToChange(heap, list);
  if (items.size() > list.capacity - list.size) growBack(heap, list, items.size());
  std::ranges::copy(items, list.items + list.size);
  list.size += static_cast<uint32_t>(items.size());
}

Value removeAt(Heap& heap, List& list, uint32_t index) {
  prepareToChange(heap, list);
  const uint32_t after = list.size - index - 1;
  heap.budget().spendOnBytes(uint64_t{std::min(index, after)} * sizeof(Value));
  const Value removed = list.items[index];
  if (index < after) {
    std::copy_backward(list.items, list.items + index, list.items + index + 1);
    removeFirst(list);
  } else {
    std::copy_n(list.items + index + 1, after, list.items + index);
    --list.size;
  }
  return removed;
}

List* beginWalk(Heap& heap, List& list) {
  if (!list.twin) {
    auto* snapshot = heap.make<List>();
    snapshot->items = list.items;
    snapshot->size = list.size;
    snapshot->twin = &list;
    list.twin = snapshot;
  }
  ++list.twin->walkers;
  return list.twin;
}

}  // namespace myxo
