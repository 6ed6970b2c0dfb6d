// woven.h: what a file's `weave` statements bring into it, for `check`.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "myxo/analysis/host.h"
#include "myxo/syntax/ast.h"

namespace myxo {

using WovenNames = std::set<std::string, std::less<>>;

// The names that the weaves with no `as` seed, or nothing if they can't all be known. A module that is missing or
// doesn't parse is reported at its `weave`.
std::optional<WovenNames> wovenNames(const ast::Tree& tree, const Host& host, std::vector<Diagnostic>& found);

}  // namespace myxo
