// describe.h: values in a few words, for error messages. vm/print.cpp defines these, since it knows every kind of
// object.
#pragma once

#include <string>
#include <string_view>

#include "myxo/object/objects.h"

namespace myxo {

// The first line or so of it, with strings in quotes. It takes constant time and touches no heap.
std::string preview(Value value);

// Of anything that can be called.
std::string_view nameOfAgent(Value agent);

// "the number 3", "a list".
std::string describe(Value value);
std::string describe(Type type);

}  // namespace myxo
