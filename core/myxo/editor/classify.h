// classify.h: a file's tokens and comments, each with the kind that decides its colour.
#pragma once

#include <vector>

#include "myxo/editor/symbols.h"

namespace myxo::editor {

struct Classified {
  Kind kind = Kind::Invalid;
  Span span;
};

// In source order. Brackets, commas and colons are left out, and a string comes a line at a time.
std::vector<Classified> classify(const SymbolTable& symbols);

}  // namespace myxo::editor
