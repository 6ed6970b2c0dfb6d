// omissions.h: what Python has and this subset leaves out, each with what to write in its place.
#pragma once

#include <string>
#include <string_view>

namespace myxo::python {

// Empty unless it names such a builtin.
std::string_view insteadOfBuiltin(std::string_view name);
std::string_view insteadOfModule(std::string_view name);

}  // namespace myxo::python
