// ablation.h: cuts one construct out of a script. If the script does as well without it, it never really used it: that
// catches dead code and decoys of every kind, which no look at the tree alone can.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/source.h"

namespace myxo {

// `construct` is match, attempt, give, yield, pipeline, spawn or gather.
// The source with each such statement doing nothing, and each such expression giving `void`. Nothing, if its syntax
// tree has none. Throws a Diagnostic if it doesn't parse.
std::optional<std::string> withoutConstruct(const Source& source, std::string_view construct);

}  // namespace myxo
