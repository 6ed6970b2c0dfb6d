// calls.h: Python's calls: matching arguments to parameters, for functions, builtins and capabilities.
#pragma once

#include "myxo/python/builtins/registry.h"

namespace myxo::python {

// Calls what is in `slot`, whose result takes its place. `keywords` may be null.
void invoke(Machine& machine, Value& slot, std::span<const Value> arguments, Mesh* keywords);

// As a callee, it stands for the first argument, which is called with the rest.
inline constexpr Value kApply = Value::absent();

}  // namespace myxo::python
