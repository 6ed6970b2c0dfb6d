// print.h: values as text, as scripts print them.
#pragma once

#include <span>
#include <string>

#include "myxo/object/describe.h"
#include "myxo/object/strings.h"

namespace myxo {

struct Machine;

// As `emit` shows it. The value is no list or mesh: those can take long, and go through `printAll`.
void printAtom(TextBuilder& out, Value value);

// Each part after these costs a step.
inline constexpr size_t kMostFreeParts = 64;

struct Printing {
  std::span<const Value> parts;  // Two are copied. Any more must stay where they are until the operation is done.
  std::string_view separator;
  // Makes the result from `subject` and the whole text. By default the result is the text.
  Value (*finish)(Machine& machine, Value subject, TextBuilder& text) = nullptr;
  Value subject;
};

// A long operation: see PendingOperation::begin. Raises an error for data that is nested too deep.
Value printAll(Machine& machine, const Printing& printing);
// The same, with no separator.
Value concatenate(Machine& machine, std::span<const Value> parts);
// All at once, for where the run can't stop.
const String* toText(Heap& heap, Value value);

}  // namespace myxo
