#include "myxo/python/objects/format_spec.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "base/number_text.h"
#include "base/utf8.h"
#include "myxo/python/objects/formatting.h"
#include "myxo/python/objects/text.h"

namespace myxo::python {
namespace {

constexpr int64_t kMostDigits = 1000;

void requireFewDigits(int64_t count) {
  if (count > kMostDigits) failUnsupported("a number of over 1,000 digits", "use a smaller width or precision");
}

bool isOneOf(char c, std::string_view choices) { return choices.find(c) != std::string_view::npos; }

// `lead` is a sign and a prefix, which padding may follow.
void pad(TextBuilder& out, std::string_view lead, std::string_view body, const Layout& layout, char usual) {
  const int64_t room = std::max<int64_t>(0, layout.width - std::ssize(lead) - utf8::length(body));
  const char alignment = layout.alignment ? layout.alignment : usual;
  int64_t before = alignment == '<' ? 0 : room;
  if (alignment == '^') before = room / 2;
  out.heap().budget().spend(room / 16);
  if (alignment == '=') out.append(lead);
  for (int64_t i = 0; i < before; ++i) out.append(layout.fill);
  if (alignment != '=') out.append(lead);
  out.append(body);
  for (int64_t i = before; i < room; ++i) out.append(layout.fill);
}

// `wholeSize` digits of `body` are grouped, and so are any zeros that pad them.
void layOutDigits(TextBuilder& out, bool isNegative, std::string_view prefix, std::string body, size_t wholeSize,
                  const Layout& layout) {
  std::string lead(prefix);
  if (isNegative || isOneOf(layout.sign, "+ ")) lead.insert(0, 1, isNegative ? '-' : layout.sign);
  if (layout.grouping && wholeSize > 0) {
    const size_t group = isOneOf(layout.type, "boxX") ? 4 : 3;
    if (layout.fill == "0" && layout.alignment == '=') {
      requireFewDigits(layout.width);
      for (; std::cmp_less(lead.size() + body.size() + (wholeSize - 1) / group, layout.width); ++wholeSize)
        body.insert(0, "0");
    }
    while (wholeSize > group) body.insert(wholeSize -= group, 1, layout.grouping);
  }
  out.heap().budget().spend(body.size() / 8);
  if (isOneOf(layout.type, "EFGX")) {
    for (std::string* text : {&lead, &body})
      std::ranges::transform(*text, text->begin(), [](char c) { return c >= 'a' ? static_cast<char>(c - 0x20) : c; });
  }
  pad(out, lead, body, layout, '>');
}

// With no type it is like `g`, but keeps a digit after the point.
std::string generalText(Budget& budget, double magnitude, const Layout& layout) {
  if (layout.precision < 0) {
    std::string text = reprOfFloat(magnitude);
    return layout.isAlternate && text.find('.') == std::string::npos ? text.insert(text.find('e'), ".") : text;
  }
  const int64_t precision = std::max<int64_t>(layout.precision, 1);
  std::string scientific = printFloat(budget, magnitude, 'e', precision - 1, layout.isAlternate);
  size_t mark = scientific.find('e');
  const double exponent = parseDecimal(scientific.substr(mark + (scientific[mark + 1] == '+' ? 2 : 1)));
  if (exponent >= -4 && exponent < static_cast<double>(precision - 1)) {
    const std::string text = printFloat(budget, magnitude, 'g', precision, layout.isAlternate);
    return text.find('.') == std::string::npos ? text + ".0" : text;
  }
  while (!layout.isAlternate && mark > 1 && isOneOf(scientific[mark - 1], "0.")) scientific.erase(--mark, 1);
  return scientific;
}

}  // namespace

int64_t takeCount(std::string_view& rest) {
  const size_t size = digitCount(rest);
  if (size > 9) fail(Error::ValueError, {"Too many decimal digits in format string"});
  const int64_t count = size == 0 ? -1 : static_cast<int64_t>(parseDecimal(rest.substr(0, size)));
  rest.remove_prefix(size);
  return count;
}

std::string printFloat(Budget& budget, double number, char type, int64_t precision, bool isAlternate) {
  requireFewDigits(precision);
  int exponent = 0;
  std::frexp(number, &exponent);
  budget.spend(4 + (precision + std::abs(exponent)) / 4);
  std::string text(precision + 320, '\0');
  const std::string format = concat({isAlternate ? "%#.*" : "%.*", std::string_view(&type, 1)});
  text.resize(std::snprintf(text.data(), text.size(), format.c_str(), static_cast<int>(precision), number));
  return text;
}

void layOutText(TextBuilder& out, std::string_view text, const Layout& layout) {
  out.heap().budget().spendOnBytes(text.size());
  pad(out, "", layout.precision < 0 ? text : utf8::prefix(text, layout.precision), layout, '<');
}

void layOutInt(TextBuilder& out, int64_t number, const Layout& layout) {
  if (layout.type == 'c') {
    if (number < 0 || number > 0x10FFFF) fail(Error::OverflowError, {"%c arg not in range(0x110000)"});
    if (number >= 0xD800 && number < 0xE000) failUnsupported("a surrogate", "use the whole code point");
    std::string character;
    utf8::append(character, static_cast<char32_t>(number));
    return pad(out, "", character, layout, '>');
  }
  int base = isOneOf(layout.type, "xX") ? 16 : 10;
  if (isOneOf(layout.type, "bo")) base = layout.type == 'b' ? 2 : 8;
  std::string digits = digitsOf(number < 0 ? -static_cast<uint64_t>(number) : number, base);
  requireFewDigits(layout.precision);
  digits.insert(0, std::max<int64_t>(0, layout.precision - std::ssize(digits)), '0');
  const std::string prefix = layout.isAlternate && base != 10 ? std::string{'0', layout.type} : "";
  layOutDigits(out, number < 0, prefix, digits, digits.size(), layout);
}

void layOutFloat(TextBuilder& out, double number, const Layout& layout) {
  Budget& budget = out.heap().budget();
  const double magnitude = std::fabs(number) * (layout.type == '%' ? 100 : 1);
  char type = layout.type == 'n' ? 'g' : static_cast<char>(layout.type | 0x20);
  if (layout.type == '%') type = 'f';
  std::string body;
  if (!std::isfinite(magnitude)) {
    body = reprOfFloat(magnitude);
  } else if (layout.type == 0) {
    body = generalText(budget, magnitude, layout);
  } else {
    body = printFloat(budget, magnitude, type, layout.precision < 0 ? 6 : layout.precision, layout.isAlternate);
  }
  const size_t firstOther = body.find_first_not_of("0.");
  const bool isZero = firstOther == std::string::npos || body[firstOther] == 'e';
  if (layout.type == '%') body += '%';
  layOutDigits(out, std::signbit(number) && !std::isnan(number) && !(isZero && layout.dropsNegativeZero), "", body,
               digitCount(body), layout);
}

}  // namespace myxo::python
