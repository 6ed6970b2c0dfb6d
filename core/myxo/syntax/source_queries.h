// source_queries.h: what a tool asks of source that may not parse.
#pragma once

#include "base/source.h"

namespace myxo {

// Whether it fails to parse only because it ends too soon, so that a REPL should read another line.
bool isUnfinished(const Source& source);

// Whether it has a `test` block.
bool hasTests(const Source& source);

}  // namespace myxo
