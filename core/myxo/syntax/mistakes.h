// mistakes.h: code that fits the grammar, but can't mean what its author meant. Each would run and give a plausible,
// wrong result, so each is a syntax error.
#pragma once

#include <vector>

#include "base/diagnostic.h"
#include "myxo/syntax/ast.h"

namespace myxo {

// In source order, and at most kMostDiagnostics.
std::vector<Diagnostic> findMistakes(const Source& source, const ast::Tree& tree);

// The expression statements with which running `block` can end: its last one, or those of a last `when` or `match`.
std::vector<const ast::Expression*> finalExpressionsOf(const ast::Block& block);

}  // namespace myxo
