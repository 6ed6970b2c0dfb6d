#include "base/number_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>

#include "base/text.h"

namespace myxo {

namespace {

// Every decimal below this has a double of its own, so one that reads back right is the shortest that does.
constexpr double kDistinctDigits = 1e15;

// For what has few decimals, such as a price. This is several times as fast as the general way.
std::optional<Decimal> shortDecimal(double magnitude) {
  constexpr double kScale = 1e4;
  const double scaled = std::nearbyint(magnitude * kScale);
  if (scaled >= kDistinctDigits || scaled / kScale != magnitude) return std::nullopt;
  return Decimal{static_cast<uint64_t>(scaled), -4};
}

Decimal anyDecimal(double magnitude) {
  std::array<char, 32> text{};
  const char* const end =
      std::to_chars(text.data(), text.data() + text.size(), magnitude, std::chars_format::scientific).ptr;
  Decimal decimal{.exponent = 1};
  const char* at = text.data();
  for (; *at != 'e'; ++at) {
    if (*at == '.') continue;
    decimal.digits = decimal.digits * 10 + (*at - '0');
    --decimal.exponent;
  }
  int32_t power = 0;
  std::from_chars(at + 2, end, power);
  decimal.exponent += at[1] == '-' ? -power : power;
  return decimal;
}

}  // namespace

Decimal shortestDecimal(double magnitude) {
  const std::optional<Decimal> quick = shortDecimal(magnitude);
  Decimal decimal = quick ? *quick : anyDecimal(magnitude);
  for (; decimal.digits % 10 == 0; decimal.digits /= 10) ++decimal.exponent;
  return decimal;
}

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
  const Decimal decimal = shortestDecimal(magnitude);
  std::array<char, 20> scratch{};
  const std::string_view digits(scratch.data(),
                                std::to_chars(scratch.data(), scratch.data() + scratch.size(), decimal.digits).ptr);
  const int32_t wholeDigits = static_cast<int32_t>(digits.size()) + decimal.exponent;

  if (wholeDigits > 21 || wholeDigits < -5) {
    append(digits.substr(0, 1));
    if (digits.size() > 1) append(".");
    append(digits.substr(1));
    append(wholeDigits > 0 ? "e+" : "e");
    append(NumberText(wholeDigits - 1).view());
  } else if (wholeDigits <= 0) {
    append("0.");
    append(kZeros.substr(0, -wholeDigits));
    append(digits);
  } else if (decimal.exponent < 0) {
    append(digits.substr(0, wholeDigits));
    append(".");
    append(digits.substr(wholeDigits));
  } else {
    append(digits);
    append(kZeros.substr(0, decimal.exponent));
  }
}

size_t digitCount(std::string_view text) { return std::ranges::find_if_not(text, isDigit) - text.begin(); }

size_t exponentSize(std::string_view text) {
  if (text.size() < 2 || (text[0] != 'e' && text[0] != 'E')) return 0;
  const size_t lead = text[1] == '+' || text[1] == '-' ? 2 : 1;
  const size_t digits = digitCount(text.substr(lead));
  return digits > 0 ? lead + digits : 0;
}

bool isUnsignedDecimal(std::string_view text) {
  size_t digits = digitCount(text);
  text.remove_prefix(digits);
  if (text.starts_with('.')) {
    digits += digitCount(text.substr(1));
    text.remove_prefix(1 + digitCount(text.substr(1)));
  }
  return digits > 0 && exponentSize(text) == text.size();
}

std::string_view wholeDigitsOf(std::string_view decimal) {
  const size_t count = digitCount(decimal);
  return decimal.find_first_not_of(".0", count) == std::string_view::npos ? decimal.substr(0, count) : "";
}

double parseDecimal(std::string_view decimal) {
  // strtod is slow, so it is spared what one exact division gives.
  const bool isNegative = decimal.starts_with('-');
  double digits = 0;
  double scale = 0;  // Until the point.
  const bool isShort = decimal.size() <= 15 && std::ranges::all_of(decimal.substr(isNegative ? 1 : 0), [&](char c) {
                         scale = c == '.' ? 1 : scale * 10;
                         if (c != '.') digits = digits * 10 + (c - '0');
                         return c == '.' || isDigit(c);
                       });
  if (isShort) return (isNegative ? -digits : digits) / std::max(scale, 1.0);
  return std::strtod(std::string(decimal).c_str(), nullptr);
}

}  // namespace myxo
