// items.h: subscripts and slices.
#pragma once

#include "myxo/python/objects/values.h"

namespace myxo::python {

// Absent if a defaultdict lacks the key, and its factory must be called first.
Value getItem(Heap& heap, Value subject, Value key);
void setItem(Heap& heap, Value subject, Value key, Value value);
void deleteItem(Heap& heap, Value subject, Value key);

// `bounds` are the start, the stop and the step, each of which may be None.
Value getSlice(Heap& heap, Value subject, std::span<const Value> bounds);
// With absent `items` it deletes.
void setSlice(Heap& heap, Value subject, std::span<const Value> bounds, Value items);

// A place from either end, clamped to 0 and `size`.
int64_t clampedPlace(Value index, int64_t size, int64_t ifNone);

}  // namespace myxo::python
