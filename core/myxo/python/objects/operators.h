// operators.h: Python's arithmetic, on numbers and on containers.
#pragma once

#include <array>

#include "myxo/python/objects/values.h"

namespace myxo::python {

// clang-format off
enum class Operator : uint8_t { Add, Subtract, Multiply, Divide, FloorDivide, Modulo, Power, And, Or, Xor, Left, Right };
inline constexpr std::array<std::string_view, 12> kOperatorMarks{"+", "-", "*", "/", "//", "%", "**", "&", "|", "^", "<<", ">>"};
// clang-format on

Value operate(Heap& heap, Operator op, Value a, Value b, bool isInPlace = false);
// `op` is `+`, `-` or `~`.
Value operate(Heap& heap, char op, Value operand);

// Both are real. Absent if the operator takes no float.
Value operateOnReals(Heap& heap, Operator op, Value a, Value b);

}  // namespace myxo::python
