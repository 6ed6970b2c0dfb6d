// parse.h: source text to a syntax tree.
#pragma once

#include <cstddef>
#include <vector>

#include "base/compile_meter.h"
#include "base/diagnostic.h"
#include "base/source.h"
#include "myxo/syntax/ast.h"

namespace myxo {

inline constexpr size_t kMaxSourceBytes = size_t{4} << 20;
inline constexpr uint32_t kMaxNesting = 200;

// Throws a Diagnostic at the first error. Given `errors`, it adds to them instead, and goes on with error nodes for
// what is missing; then it throws only for a passed limit or a bad encoding. The tree points into `source`.
ast::Tree parse(const Source& source, CompileMeter& meter, std::vector<Diagnostic>* errors = nullptr);
ast::Tree parse(const Source& source, std::vector<Diagnostic>* errors = nullptr);

// Throws a Diagnostic for a source that is too large, or is not UTF-8.
void requireReadable(const Source& source);

}  // namespace myxo
