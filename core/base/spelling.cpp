#include "base/spelling.h"

#include <algorithm>

namespace myxo {
namespace {

bool sameLetter(char a, char b) { return (a | 0x20) == (b | 0x20); }

// Whether at most `edits` insertions, removals, replacements and swaps of neighbours turn one into the other.
// Case is free.
bool isWithin(std::string_view a, std::string_view b, size_t edits) {
  const auto common = static_cast<size_t>(std::ranges::mismatch(a, b, sameLetter).in1 - a.begin());
  a.remove_prefix(common);
  b.remove_prefix(common);
  if (a.empty() || b.empty()) return a.size() + b.size() <= edits;
  if (edits-- == 0) return false;
  const bool swapped = a.size() > 1 && b.size() > 1 && sameLetter(a[0], b[1]) && sameLetter(a[1], b[0]);
  return isWithin(a.substr(1), b.substr(1), edits) || isWithin(a.substr(1), b, edits) ||
         isWithin(a, b.substr(1), edits) || (swapped && isWithin(a.substr(2), b.substr(2), edits));
}

}  // namespace

NearMiss::NearMiss(std::string_view written)
    : written_(written), distanceToBeat_(std::min<size_t>(written.size() / 3, 2) + 1) {}

void NearMiss::consider(std::string_view candidate) {
  if (candidate == written_) return;
  while (distanceToBeat_ > 0 && isWithin(written_, candidate, distanceToBeat_ - 1)) {
    best_ = candidate;
    --distanceToBeat_;
  }
}

}  // namespace myxo
