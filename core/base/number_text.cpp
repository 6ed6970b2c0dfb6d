#include "base/number_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "base/text.h"

namespace myxo {

NumberText::NumberText(double number) {
  if (number < 0) append("-");
  const double magnitude = std::fabs(number);
  if (magnitude < 0x1p53 && magnitude == std::floor(magnitude)) {
    char* const begin = buffer_.data();
    size_ = std::to_chars(begin + size_, begin + buffer_.size(), static_cast<uint64_t>(magnitude)).ptr - begin;
  } else if (std::isfinite(number)) {
    appendFraction(magnitude);
  } else {
    append(std::isnan(number) ? "NaN" : "Infinity");
  }
}

void NumberText::append(std::string_view text) { size_ += text.copy(buffer_.data() + size_, buffer_.size() - size_); }

void NumberText::appendFraction(double magnitude) {
  constexpr std::string_view kZeros = "000000000000000000000";
  std::array<char, 32> scratch{};
  char* const begin = scratch.data();
  char* const end = std::to_chars(begin, begin + scratch.size(), magnitude, std::chars_format::scientific).ptr;
  char* const marker = std::find(begin, end, 'e');
  const std::string_view digits(begin, std::remove(begin, marker, '.'));
  size_t exponent = 0;
  std::from_chars(marker + 2, end, exponent);
  const bool small = marker[1] == '-';

  if (exponent > (small ? 6U : 20U)) {
    append(digits.substr(0, 1));
    if (digits.size() > 1) append(".");
    append(digits.substr(1));
    append(small ? "e-" : "e+");
    append({marker + (marker[2] == '0' ? 3 : 2), end});
  } else if (small) {
    append("0.");
    append(kZeros.substr(0, exponent - 1));
    append(digits);
  } else if (digits.size() > exponent + 1) {
    append(digits.substr(0, exponent + 1));
    append(".");
    append(digits.substr(exponent + 1));
  } else {
    append(digits);
    append(kZeros.substr(0, exponent + 1 - digits.size()));
  }
}

size_t digitCount(std::string_view text) { return std::ranges::find_if_not(text, isDigit) - text.begin(); }

size_t exponentSize(std::string_view text) {
  if (text.size() < 2 || (text[0] != 'e' && text[0] != 'E')) return 0;
  const size_t lead = text[1] == '+' || text[1] == '-' ? 2 : 1;
  const size_t digits = digitCount(text.substr(lead));
  return digits > 0 ? lead + digits : 0;
}

double parseDecimal(std::string_view decimal) {
  // strtod is slow, so it is spared the common case.
  uint32_t whole = 0;
  const char* const end = std::to_address(decimal.end());
  const auto [stop, error] = std::from_chars(std::to_address(decimal.begin()), end, whole);
  if (stop == end && error == std::errc{}) return whole;
  return std::strtod(std::string(decimal).c_str(), nullptr);
}

}  // namespace myxo
