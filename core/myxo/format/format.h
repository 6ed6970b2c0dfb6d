// format.h: lays a file out in Myxo's one style.
//
// The result has the tokens of the source, spelt as they were, and each comment between the same two of them. Only
// blanks change, and the comma before a closing bracket. That is why no meaning can be lost in a string or a number.
#pragma once

#include <cstdint>
#include <string>

#include "base/source.h"

namespace myxo {

struct FormatOptions {
  uint32_t width = 100;  // In code points.
  bool dropsComments = false;
};

// Throws a Diagnostic if the source doesn't parse, or if the result would be too large to.
std::string formatSource(const Source& source, const FormatOptions& options = {});
// The same, but a source that fails on another language's spelling, such as `if` or `&&`, is given Myxo's.
std::string formatAnySpelling(const Source& source, const FormatOptions& options = {});

}  // namespace myxo
