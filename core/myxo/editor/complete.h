// complete.h: what could be typed at a place in a file.
#pragma once

#include <string_view>
#include <vector>

#include "myxo/editor/document.h"

namespace myxo::editor {

// Past this many of the file's own names, the furthest are left out.
inline constexpr size_t kMostOwnNames = 2000;

struct Completions {
  Span typed;                      // What a choice replaces.
  std::vector<Description> items;  // Nearest first, and not yet narrowed by what is typed.
};

Completions complete(std::string_view source, uint32_t offset, const Surroundings& surroundings);

}  // namespace myxo::editor
