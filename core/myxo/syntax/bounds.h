// bounds.h: the three budgets that a manifest or a host can put on a capability.
#pragma once

#include <algorithm>
#include <limits>

namespace myxo {

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

struct Bounds {
  double max = kUnbounded;     // The amount of one call.
  double total = kUnbounded;   // The sum of amounts.
  double perRun = kUnbounded;  // The calls that reach the host.

  void tighten(const Bounds& other) {
    max = std::min(max, other.max);
    total = std::min(total, other.total);
    perRun = std::min(perRun, other.perRun);
  }

  [[nodiscard]] bool boundsAmounts() const { return max != kUnbounded || total != kUnbounded; }
};

}  // namespace myxo
