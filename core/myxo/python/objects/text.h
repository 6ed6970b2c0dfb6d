// text.h: values as `str` and `repr` give them.
#pragma once

#include <string>

#include "myxo/python/objects/values.h"

namespace myxo::python {

void writeRepr(TextBuilder& out, Value value, Depth depth = {});
void writeStr(TextBuilder& out, Value value, Depth depth = {});
const String* strOf(Heap& heap, Value value);
// The `repr`, cut short for a message.
std::string brief(Heap& heap, Value value);

std::string reprOfFloat(double number);
// As `\xe9`, `\u20ac` or `\U0001f344`.
std::string escapeOf(char32_t codePoint);
std::string digitsOf(uint64_t magnitude, int base);

}  // namespace myxo::python
