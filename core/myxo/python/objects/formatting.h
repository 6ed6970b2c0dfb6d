// formatting.h: Python's three ways to lay a value out: a format specification, `str.format`, and `%`.
#pragma once

#include <string>

#include "myxo/python/objects/values.h"

namespace myxo::python {

void writeFormatted(TextBuilder& out, Value value, std::string_view specification);
// `keywords` may be null.
void writeTemplate(TextBuilder& out, std::string_view pattern, std::span<const Value> arguments, const Mesh* keywords);
Value interpolate(Heap& heap, std::string_view pattern, Value arguments);

// As C's `printf` has it for `e`, `f` or `g`, which is exact.
std::string printFloat(Budget& budget, double number, char type, int64_t precision, bool isAlternate = false);
// `repr`, with all but ASCII escaped.
const String* asciiOf(Heap& heap, Value value);

}  // namespace myxo::python
