#include "base/letter_case.h"

#include <algorithm>
#include <array>
#include <span>

#include "base/utf8.h"

namespace myxo {
namespace {

// `count` code points, `stride` apart from `first` on, that each map to themselves plus `shift`.
struct CaseRun {
  char32_t first;
  uint16_t count;
  uint16_t stride;
  int32_t shift;
};

// A code point that maps to several. Unused places hold 0.
struct CaseExpansion {
  char16_t from;
  std::array<char16_t, 3> to;
};

#include "base/letter_case_tables.inc"

char32_t shifted(std::span<const CaseRun> runs, char32_t point) {
  const auto after = std::ranges::upper_bound(runs, point, {}, &CaseRun::first);
  if (after == runs.begin()) return point;
  const CaseRun& run = after[-1];
  const uint32_t distance = point - run.first;
  return distance % run.stride == 0 && distance / run.stride < run.count ? point + run.shift : point;
}

bool startsWithLetter(std::string_view text) {
  if (text.empty()) return false;
  size_t offset = 0;
  const char32_t point = utf8::decode(text, offset);
  return shifted(kUpperRuns, point) != point || shifted(kLowerRuns, point) != point;
}

}  // namespace

void appendInCase(std::string& out, std::string_view text, size_t& offset, LetterCase wanted) {
  const bool upper = wanted == LetterCase::Upper;
  const std::string_view before = text.substr(0, offset);
  const char32_t point = utf8::decode(text, offset);
  if (!upper && point == U'Σ' && startsWithLetter(utf8::suffix(before, 1)) && !startsWithLetter(text.substr(offset))) {
    utf8::append(out, U'ς');
    return;
  }
  const auto expansions = upper ? std::span<const CaseExpansion>(kUpperExpansions) : kLowerExpansions;
  const auto found = std::ranges::lower_bound(expansions, point, {}, &CaseExpansion::from);
  if (found == expansions.end() || static_cast<char32_t>(found->from) != point) {
    utf8::append(out, shifted(upper ? std::span<const CaseRun>(kUpperRuns) : kLowerRuns, point));
    return;
  }
  for (const char16_t part : found->to) {
    if (part != 0) utf8::append(out, part);
  }
}

}  // namespace myxo
