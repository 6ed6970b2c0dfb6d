// migrate.h: rewrites a 1.5 file so that 2.0 reads it the same way, and says where no rewriting can promise that.
// Nothing else knows the old syntax.
#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "myxo/format/format.h"
#include "myxo/syntax/ast.h"

namespace myxo {

struct Migration {
  std::string source;             // Formatted, unless a note is an error: then it is not yet valid 2.0.
  std::vector<Diagnostic> notes;  // In source order. They point into the 1.5 source.
};

// These throw a Diagnostic if the source doesn't parse as 1.5.
ast::Tree parseOldSyntax(const Source& source);
Migration migrate(const Source& source, const FormatOptions& options = {});

}  // namespace myxo
