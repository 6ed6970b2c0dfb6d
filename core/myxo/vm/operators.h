// operators.h: what each operator does for any operands, errors included. The interpreter has faster paths for the
// common ones, which must agree with these.
#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

#include "myxo/object/heap.h"

namespace myxo {

struct Machine;

// Joining a list or mesh to a string is a long operation: see PendingOperation::begin.
Value plus(Machine& machine, Value left, Value right);
// `op` is one of `-*/%`.
Value arithmetic(Budget& budget, char op, Value left, Value right);
Value negate(Value operand);

bool isEqual(Budget& budget, Value left, Value right);
std::partial_ordering compare(Budget& budget, Value left, Value right);

// `key` must be a string or a number.
Mesh::Entry* findKey(Budget& budget, const Mesh& mesh, Value key);

Value getIndex(Heap& heap, Value subject, Value index);
void setIndex(Heap& heap, Value subject, Value index, Value value);
void decayIndex(Heap& heap, Value subject, Value index);

// A list's items, a mesh's keys or a string's characters, as they are now. An `endWalk` should follow.
List* snapshotOf(Heap& heap, Value walkable);

}  // namespace myxo
