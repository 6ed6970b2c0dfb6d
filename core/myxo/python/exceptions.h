// exceptions.h: between the machine's faults and Python's exceptions.
#pragma once

#include <string>

#include "myxo/python/objects/values.h"
#include "myxo/vm/machine.h"

namespace myxo::python {

// The exception for the fault that a handler has just taken.
Value takeException(Machine& machine);

// For a fault that ends the run.
void reword(Machine& machine, Fault& fault);

// `known` are the script's globals and the host's names.
std::string hintForUndefined(std::string_view name, std::span<const std::string_view> known);

}  // namespace myxo::python
