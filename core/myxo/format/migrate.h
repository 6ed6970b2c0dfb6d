// migrate.h: rewrites a 1.5 file so that 2.0 reads it the same way, and says where no rewriting can promise that.
#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "myxo/format/format.h"

namespace myxo {

struct Migration {
  std::string source;             // Formatted, unless a note is an error: then it is not yet valid 2.0.
  std::vector<Diagnostic> notes;  // In source order. They point into the 1.5 source.
};

// Throws a Diagnostic if the source doesn't parse as 1.5.
Migration migrate(const Source& source, const FormatOptions& options = {});

}  // namespace myxo
