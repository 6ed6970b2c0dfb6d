// flow_types.h: checks a flow's statements: names, types, calls, and that `accept` is guarded.
#pragma once

#include <vector>

#include "base/diagnostic.h"
#include "lc/syntax/ast.h"

namespace myxo::lc {

void checkStatements(const Flow& flow, std::vector<Diagnostic>& errors);

}  // namespace myxo::lc
