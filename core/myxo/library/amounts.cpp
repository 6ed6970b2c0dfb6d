// The builtins for exact amounts of money, and for lining text up.
#include <algorithm>
#include <cmath>
#include <optional>

#include "base/number_text.h"
#include "base/text.h"
#include "myxo/library/library.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

constexpr size_t kLongestAmount = 40;

// The digits of `1234567` or `1,234,567`, or nothing.
std::string ungrouped(std::string_view whole, std::string_view separators) {
  std::string digits(whole.substr(0, digitCount(whole)));
  if (digits.size() == whole.size()) return digits;
  if (digits.empty() || digits.size() > 3 || digits[0] == '0') return "";
  for (whole.remove_prefix(digits.size()); !whole.empty(); whole.remove_prefix(4)) {
    if (separators.find(whole[0]) == std::string_view::npos || digitCount(whole.substr(1)) != 3) return "";
    digits += whole.substr(1, 3);
  }
  return digits;
}

// With no `mark` given, `1,200` is refused: it is one and a fifth in much of the world. So is `1.200`, likewise.
std::optional<double> centsIn(std::string_view text, std::optional<char> mark) {
  const bool isNegative = text.starts_with('-');
  if (isNegative || text.starts_with('+')) text.remove_prefix(1);
  const size_t point = text.find(mark.value_or('.'));
  const bool hasPoint = point != std::string_view::npos;
  const std::string_view whole = text.substr(0, point);
  std::string_view fraction = hasPoint ? text.substr(point + 1) : "";
  if (!mark && (hasPoint ? fraction.size() == 3 && whole.size() <= 3 : std::ranges::count(whole, ',') == 1))
    return std::nullopt;

  std::string digits = whole.empty() && hasPoint ? "0" : ungrouped(whole, mark == ',' ? ". " : ", ");
  if (digits.empty() || digitCount(fraction) != fraction.size() || (hasPoint && fraction.empty())) return std::nullopt;
  while (fraction.size() > 2 && fraction.ends_with('0')) fraction.remove_suffix(1);
  if (fraction.size() > 2) return std::nullopt;
  const double cents = parseDecimal(digits.append(fraction).append(2 - fraction.size(), '0'));
  if (cents > kLargestExactWhole) return std::nullopt;
  return isNegative && cents > 0 ? -cents : cents;
}

Value toCents(Machine& machine, Arguments arguments) {
  const std::string_view given = arguments.size() > 1 ? arguments[1].string()->view() : ".";
  if (given != "." && given != ",")
    raise("argument-range", "the decimal mark must be a point or a comma", R"(pass ",")");
  const NumberText printed(arguments[0].isNumber() ? arguments[0].number() : 0);
  const std::string_view written = arguments[0].isNumber() ? printed.view() : arguments[0].string()->view();
  machine.budget.spend(2 + written.size() / 8);
  const std::string_view text = trim(written);
  std::optional<char> mark;
  if (arguments.size() > 1) mark = given[0];
  if (arguments[0].isNumber()) mark = '.';
  if (const std::optional<double> cents = text.size() <= kLongestAmount ? centsIn(text, mark) : std::nullopt)
    return *cents;
  raise(
      "not-a-number", concat({preview(arguments[0]), " is not plainly an amount in whole cents"}),
      R"(write such as "1,234.50", with no currency sign. Name the decimal mark, as in `to_cents("19,99", ",")`, or `round` a number to 2 digits)");
}

Value fromCents(Machine& machine, Arguments arguments) {
  const double cents = arguments[0].number();
  if (cents != std::floor(cents) || std::fabs(cents) > kLargestExactWhole) {
    raise("argument-range", concat({"`from_cents` needs a whole number of cents, but got ", cents}),
          "`round` it first");
  }
  std::string digits(NumberText(std::fabs(cents)).view());
  digits.insert(0, 3 - std::min<size_t>(digits.size(), 3), '0');
  digits.insert(digits.size() - 2, ".");
  machine.budget.spend(2);
  return makeString(machine.heap, cents < 0 ? "-" + digits : digits);
}

template <bool kAtStart>
Value padded(Machine& machine, Arguments arguments) {
  const String& text = *toText(machine.heap, arguments[0]);
  const String& fill = arguments.size() > 2 ? *arguments[2].string() : kAsciiStrings[' '];
  requireNotNan(arguments[1].number(), "the width");
  if (fill.length != 1) raise("argument-range", "the fill must be one character", R"(write `pad_start(7, 3, "0")`)");
  // Beyond this it fails on size anyway.
  const auto count = static_cast<uint64_t>(std::clamp(arguments[1].number() - text.length, 0.0, 0x1p32));
  char* bytes = nullptr;
  const String* result = makeBlankString(machine.heap, text.size + count * fill.size, text.length + count, bytes);
  // Zeros go after a number's sign.
  const size_t signSize = arguments[0].number() < 0 && fill.view() == "0" ? 1 : 0;
  const size_t before = kAtStart ? signSize : text.size;
  bytes += text.view().copy(bytes, before);
  for (uint64_t i = 0; i < count; ++i) bytes += fill.view().copy(bytes, fill.size);
  text.view().copy(bytes, text.size, before);
  return result;
}

constexpr std::array kAmountRows{
    Builtin{
        .name = "to_cents",
        .parameters = {{"amount", kString | kNumber}, {"decimal_mark", kString, Presence::Optional}},
        .summary = "The exact number of cents. A part of a cent, or text that could be read in two ways, is an error.",
        .example = R"(to_cents("19.99"))",
        .exampleResult = R"(1999)",
        .call = inLibrary<toCents>,
        .yieldsToTools = true},
    Builtin{.name = "from_cents",
            .parameters = {{"cents", kNumber}},
            .summary = "The amount as text, with two decimals.",
            .example = R"(from_cents(1990))",
            .exampleResult = R"("19.90")",
            .call = inLibrary<fromCents>,
            .yieldsToTools = true},
    Builtin{.name = "pad_start",
            .parameters = {{"value", kString | kNumber}, {"width", kNumber}, {"fill", kString, Presence::Optional}},
            .summary = "As text of at least that many characters, with spaces or the fill in front.",
            .example = R"(pad_start(7, 3, "0"))",
            .exampleResult = R"("007")",
            .call = inLibrary<padded<true>>,
            .yieldsToTools = true},
    Builtin{.name = "pad_end",
            .parameters = {{"value", kString | kNumber}, {"width", kNumber}, {"fill", kString, Presence::Optional}},
            .summary = "The same, with the fill after it.",
            .example = R"(pad_end("ab", 4, "."))",
            .exampleResult = R"("ab..")",
            .call = inLibrary<padded<false>>,
            .yieldsToTools = true},
};

}  // namespace

constinit const BuiltinGroup kAmountBuiltins{"Cents and padding", kAmountRows};

}  // namespace myxo
