// comparison.h: compares two values by what they hold. Shared parts can make that take exponential time, so it keeps
// its place in a register and can stop at any point.
#pragma once

#include <cstdint>

#include "myxo/object/heap.h"

namespace myxo {

enum class Comparison : uint8_t { Less, Same, Greater, Different, Unfinished };

// `state` is a register that starts absent. After Unfinished, call again with the same operands in the next slice.

bool isUnderWay(Value state);

// As `same` does. Gives Same, Different or Unfinished.
Comparison compareContents(Heap& heap, Value left, Value right, Value& state);
// As `sort` does: numbers by value, strings by code point, and lists item by item. Any other pair raises an error.
Comparison compareInOrder(Heap& heap, Value left, Value right, Value& state);

}  // namespace myxo
