// print.h: values as text: whole for scripts, and cut short for messages.
#pragma once

#include <span>
#include <string>

#include "myxo/vm/strings.h"

namespace myxo {

// As `emit` shows it. Raises an error for data that is nested too deep.
void print(TextBuilder& out, Value value);
const String* toText(Heap& heap, Value value);
const String* concatenate(Heap& heap, std::span<const Value> parts);

// The first line or so of it, with strings in quotes. It takes constant time and touches no heap.
std::string preview(Value value);

// Of anything that can be called.
std::string_view nameOfAgent(Value agent);

// "the number 3", "a list".
std::string describe(Value value);
std::string describe(Type type);

}  // namespace myxo
