// language.h: the subset of Python, as a host sees it. A Script that is given `kLanguage` runs as any other does.
#pragma once

#include <vector>

#include "base/diagnostic.h"
#include "myxo/analysis/plan.h"
#include "myxo/bytecode/language.h"

namespace myxo::python {

extern const Language kLanguage;  // NOLINT(bugprone-dynamic-static-initializers): it is constinit.

// As for Myxo: see analysis/check.h and analysis/plan.h.
std::vector<Diagnostic> check(Script& script, const Host& host, const CompileMeter::Check& limits = nullptr);
Plan plan(const Script& script, const Host& host);

}  // namespace myxo::python
