// comparison.h: truth, equality, order and hashes. Each item that they look at costs a step.
#pragma once

#include "myxo/python/objects/values.h"

namespace myxo::python {

bool isTrue(Value value);
bool areEqual(Heap& heap, Value a, Value b, Depth depth = {});
// As containers compare their items.
inline bool areSame(Heap& heap, Value a, Value b, Depth depth = {}) { return a.is(b) || areEqual(heap, a, b, depth); }

enum class Relation : uint8_t { Less, AtMost, Greater, AtLeast };
bool holds(Heap& heap, Relation relation, Value a, Value b, Depth depth = {});

// CPython's for numbers and tuples of them, so that a set of those has the order that it has there.
int64_t hashOf(Budget& budget, Value value, Depth depth = {});

}  // namespace myxo::python
