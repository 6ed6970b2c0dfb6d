// plan.h: what a script asks for, what it seems to use, and the most that any run of it could do.
//
// The lists of names are a preview. The bounds are sound, because they rest only on what the fence enforces: the
// manifest and the host's ceilings. They hold for whatever the script weaves.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "myxo/analysis/host.h"
#include "myxo/compiler/script.h"

namespace myxo {

// A call that throws NotPerformed counts toward none of these. Any may be kUnbounded.
struct CapabilityBound {
  double calls = 0;
  double value = 0;       // Of the calls that don't throw.
  double worstValue = 0;  // If those that throw have paid too.
  std::vector<std::string_view> notes;
};

// The names point into the script and the host.
struct Plan {
  using Names = std::set<std::string_view>;

  Names declared;
  Names referenced;
  Names undeclared;
  Names unused;
  Names ungranted;
  Names unsafe;
  std::map<std::string_view, CapabilityBound> bounds;
  std::vector<std::string_view> blindSpots;
};

// For a language with no `needs`, in which a script may call just the capabilities that it names.
Plan planOfNames(const Plan::Names& named, const Host& host);

// The script must compile.
Plan plan(const Script& script, const Host& host);

}  // namespace myxo
