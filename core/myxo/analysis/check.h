// check.h: finds faults without running anything.
//
// It raises no false alarm: an error is certain to fail if its code is reached. Whatever the script could change at
// run time, or a syntax error could be hiding, is passed over.
#pragma once

#include <vector>

#include "base/diagnostic.h"
#include "myxo/analysis/host.h"
#include "myxo/compiler/script.h"

namespace myxo {

// In source order, and at most kMostDiagnostics. It lets out whatever `limits` throws.
std::vector<Diagnostic> check(Script& script, const Host& host, const CompileMeter::Check& limits = nullptr);

}  // namespace myxo
