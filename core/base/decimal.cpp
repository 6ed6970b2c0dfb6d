#include "base/decimal.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <string>

#include "base/number_text.h"
#include "base/text.h"

namespace myxo {
namespace {

constexpr int32_t kLimbDigits = 9;
constexpr int64_t kLimbBase = 1'000'000'000;
// Room for every digit of any double, and for kMostTimes the largest one, many times over.
constexpr int32_t kLowestExponent = -342;
constexpr size_t kLimbCount = 76;

constexpr uint64_t powerOfTen(int32_t exponent) {
  uint64_t power = 1;
  for (; exponent > 0; --exponent) power *= 10;
  return power;
}

// Adds at limb `place`, and carries or borrows upward.
void addAt(std::vector<int32_t>& limbs, size_t place, int64_t value) {
  for (; value != 0 && place < limbs.size(); ++place) {
    value += limbs[place];
    const int64_t kept = (value % kLimbBase + kLimbBase) % kLimbBase;
    limbs[place] = static_cast<int32_t>(kept);
    value = (value - kept) / kLimbBase;
  }
}

}  // namespace

double roundDecimal(double number, int32_t places) {
  if (number == 0 || !std::isfinite(number)) return number;
  // Far from a half, the binary value and its decimal round alike.
  if (places >= 0 && places <= kLimbDigits) {
    const auto scale = static_cast<double>(powerOfTen(places));
    const double nearest = std::nearbyint(number * scale);
    if (std::fabs(nearest) < kLimbBase && std::fabs(number * scale - nearest) < 0.499) return nearest / scale;
  }
  const auto [digits, exponent] = shortestDecimal(std::fabs(number));
  const int32_t dropped = -places - exponent;
  if (dropped <= 0) return number;
  const uint64_t unit = powerOfTen(std::min(dropped, 18));  // A double prints with at most 17 digits.
  const uint64_t twiceTheRest = digits % unit * 2;
  const bool growsInSize = number > 0 ? twiceTheRest >= unit : twiceTheRest > unit;
  const uint64_t kept = digits / unit + (growsInSize ? 1 : 0);
  return std::copysign(parseDecimal(concat({std::to_string(kept), "e", -places})), number);
}

void DecimalSum::add(double amount, int32_t times) {
  if (amount == 0) return;
  limbs_.resize(kLimbCount);
  auto [digits, exponent] = shortestDecimal(amount);
  size_t place = (exponent - kLowestExponent) / kLimbDigits;
  const uint64_t shift = powerOfTen((exponent - kLowestExponent) % kLimbDigits);
  for (uint64_t carry = 0; digits > 0 || carry > 0; digits /= kLimbBase, carry /= kLimbBase) {
    carry += digits % kLimbBase * shift;
    addAt(limbs_, place++, static_cast<int64_t>(carry % kLimbBase) * times);
  }
}

bool DecimalSum::exceeds(double bound) const {
  if (limbs_.empty() || std::isinf(bound)) return false;
  DecimalSum other;
  other.limbs_.resize(kLimbCount);
  other.add(bound);
  return std::ranges::lexicographical_compare(std::views::reverse(other.limbs_), std::views::reverse(limbs_));
}

double DecimalSum::shortOf(double bound) const {
  if (exceeds(bound)) return 0;
  DecimalSum rest;
  rest.add(bound);
  for (size_t place = 0; place < limbs_.size(); ++place) addAt(rest.limbs_, place, -limbs_[place]);
  return rest.toNumber();
}

double DecimalSum::toNumber() const {
  std::string digits = "0";
  for (const int32_t limb : std::views::reverse(limbs_))
    digits += NumberText(static_cast<double>(kLimbBase + limb)).view().substr(1);
  return parseDecimal(concat({digits, "e", kLowestExponent}));
}

}  // namespace myxo
