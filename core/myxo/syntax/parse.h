// parse.h: source text to a syntax tree.
#pragma once

#include <cstddef>

#include "base/source.h"
#include "myxo/syntax/ast.h"

namespace myxo {

inline constexpr size_t kMaxSourceBytes = size_t{4} << 20;
inline constexpr uint32_t kMaxNesting = 200;

// Throws a Diagnostic at the first error. The tree points into `source`.
ast::Tree parse(const Source& source, Edition edition);

}  // namespace myxo
