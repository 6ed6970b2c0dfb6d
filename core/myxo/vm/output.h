// output.h: `emit`, and the limit on what a run may print.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "myxo/object/value.h"

namespace myxo {

struct Machine;

// A line that would pass the limit is not printed at all.
void emit(Machine& machine, std::span<const Value> values);
void emitLine(Machine& machine, std::string_view line);
// Errors and the names of tests are text for the host too, so together they have a limit as large as the output's.
// What passes it is cut short, and the run goes on.
size_t roomForError(const Machine& machine);
std::string fitError(Machine& machine, std::string_view text);

[[noreturn]] void raiseOutputLimit(const Machine& machine);

}  // namespace myxo
