// lists.h: making and changing lists. Both ends take constant time, amortized.
#pragma once

#include <cstdint>
#include <span>

#include "myxo/object/heap.h"

namespace myxo {

// An empty list with room for `capacity` items.
List* makeList(Heap& heap, uint64_t capacity);
List* makeList(Heap& heap, std::span<const Value> items);
List* makeFilledList(Heap& heap, uint32_t size, Value item);

void partFromSnapshot(Heap& heap, List& list);
void growBack(Heap& heap, List& list, uint64_t extra);

inline void prepareToChange(Heap& heap, List& list) {
  if (list.twin) partFromSnapshot(heap, list);
}

inline void push(Heap& heap, List& list, Value item) {
  prepareToChange(heap, list);
  if (list.size == list.capacity) growBack(heap, list, 1);
  list.items[list.size++] = item;
}

// For a list that is not empty and has no twin.
inline Value removeFirst(List& list) {
  ++list.front;
  --list.capacity;
  --list.size;
  return *list.items++;
}

void pushAll(Heap& heap, List& list, std::span<const Value> items);
void unshift(Heap& heap, List& list, Value item);
Value removeAt(Heap& heap, List& list, uint32_t index);

// The items as they are now, whatever happens to `list` later. An `endWalk` saves the next change a copy.
List* beginWalk(Heap& heap, List& list);
inline void endWalk(List& snapshot) { --snapshot.walkers; }

}  // namespace myxo
