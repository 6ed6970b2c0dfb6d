// output.h: `emit`, and the limit on what a run may print.
#pragma once

#include <span>
#include <string_view>

#include "myxo/vm/value.h"

namespace myxo {

struct Machine;

// A line that would pass the limit is not printed at all.
void emit(Machine& machine, std::span<const Value> values);
void emitLine(Machine& machine, std::string_view line);
[[noreturn]] void raiseOutputLimit(const Machine& machine);

}  // namespace myxo
