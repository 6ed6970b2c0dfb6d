// number_text.h: numbers to text and back, with the results that JavaScript gives.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace myxo {

// `digits` times 10 to the `exponent`.
struct Decimal {
  uint64_t digits = 0;
  int32_t exponent = 0;
};

// The fewest digits that read back as `magnitude`, which is finite and above 0. They don't end in 0.
Decimal shortestDecimal(double magnitude);

// The shortest digits that read back as the same number, laid out as ECMAScript's Number::toString does.
class NumberText {
 public:
  explicit NumberText(double number);

  [[nodiscard]] std::string_view view() const { return {buffer_.data(), size_}; }

 private:
  void append(std::string_view text);
  void appendFraction(double magnitude);

  std::array<char, 32> buffer_{};
  size_t size_ = 0;
};

// How many bytes of `text` form an exponent such as `e-3`: 0 if it doesn't start with one.
size_t exponentSize(std::string_view text);
size_t digitCount(std::string_view text);

// Up to here, every whole number is a double that no other rounds to.
inline constexpr double kLargestExactWhole = 0x1p53 - 1;
// The digits of an unsigned decimal that is written as a whole number, such as `120` or `120.00`; otherwise nothing.
std::string_view wholeDigitsOf(std::string_view decimal);

// Such as `1.5e3`, `1.` or `.5`.
bool isUnsignedDecimal(std::string_view text);

// The nearest number to a well-formed decimal such as `-1.5e3`.
double parseDecimal(std::string_view decimal);

}  // namespace myxo
