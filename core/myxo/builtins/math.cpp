// The builtins for numbers. Results are JavaScript's, where that differs from C's.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/decimal.h"
#include "base/number_text.h"
#include "base/text.h"
#include "myxo/builtins/walk.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/operators.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

template <double (*kFunction)(double)>
Value ofNumber(Machine&, Arguments arguments) {
  return Value::fromUntrusted(kFunction(arguments[0].number()));
}

Value power(Machine&, Arguments arguments) {
  const double base = arguments[0].number();
  const double exponent = arguments[1].number();
  return Value::fromUntrusted(std::fabs(base) == 1 && !std::isfinite(exponent) ? NAN : std::pow(base, exponent));
}

Value logarithm(Machine&, Arguments arguments) {
  const double number = arguments[0].number();
  if (arguments.size() == 1) return Value::fromUntrusted(std::log(number));
  const double base = arguments[1].number();
  const double ratio = std::log(number) / std::log(base);
  // The division can miss a whole answer, and `floor(log(1000, 10))` would then be 2.
  const double whole = std::nearbyint(ratio);
  return Value::fromUntrusted(std::pow(base, whole) == number ? whole : ratio);
}

double roundHalfUp(double number) {
  const double above = std::ceil(number);
  return above - 0.5 > number ? above - 1 : above;
}

Value rounded(Machine&, Arguments arguments) {
  const double number = arguments[0].number();
  if (arguments.size() == 1) return roundHalfUp(number);
  const double places = arguments[1].number();
  if (places != std::floor(places)) {
    raise("argument-range", concat({"`round` needs a whole number of digits, but got ", places}),
          "for cents write `round(x, 2)`; for the nearest 0.05, write `round(x * 20) / 20`");
  }
  constexpr double kBeyondAnyDigit = 400;
  return roundDecimal(number, static_cast<int32_t>(std::clamp(places, -kBeyondAnyDigit, kBeyondAnyDigit)));
}

// The digits of a number of 0 or more times 10 to the `places`, with at least one before those places.
std::string scaledDigits(double magnitude, int32_t places) {
  std::string digits;
  if (magnitude > 0) {
    const auto [significant, exponent] = shortestDecimal(magnitude);
    digits = std::to_string(significant) + std::string(exponent + places, '0');
  }
  return std::string(std::max<int64_t>(0, int64_t{places} + 1 - std::ssize(digits)), '0') + digits;
}

Value money(Machine& machine, Arguments arguments) {
  constexpr double kMostPlaces = 20;
  const double amount = arguments[0].number();
  const double wanted = arguments.size() > 1 ? arguments[1].number() : 2;
  if (!std::isfinite(amount) || wanted != std::floor(wanted) || wanted < 0 || wanted > kMostPlaces) {
    raise("argument-range", "`money` needs a finite number, and a whole number of digits from 0 to 20",
          "write `money(1234.5)`");
  }
  const auto places = static_cast<int32_t>(wanted);
  const double magnitude = roundDecimal(std::fabs(amount), places);
  const std::string digits = scaledDigits(magnitude, places);
  const size_t wholeCount = digits.size() - places;
  machine.budget.spendOnBytes(digits.size());
  TextBuilder text(machine.heap);
  if (amount < 0 && magnitude > 0) text.append('-');
  for (size_t i = 0; i < digits.size(); ++i) {
    if (i == wholeCount) text.append('.');
    if (i > 0 && i < wholeCount && (wholeCount - i) % 3 == 0)
      text.append(arguments.size() > 2 ? arguments[2].string()->view() : ",");
    text.append(digits[i]);
  }
  return text.finish();
}

template <bool kWantsLargest>
Value extreme(Machine& machine, Arguments arguments) {
  if (arguments.size() > 1 && std::ranges::all_of(arguments, &Value::isString)) {
    const auto precedes = [&](Value a, Value b) { return std::is_lt(compare(machine.budget, a, b)); };
    return kWantsLargest ? std::ranges::max(arguments, precedes) : std::ranges::min(arguments, precedes);
  }
  double best = arguments[0].number();
  for (const Value argument : arguments) {
    if (!argument.isNumber()) {
      raise("argument-type",
            concat({kWantsLargest ? "`max`" : "`min`", " needs all numbers, all strings, or one list, but got ",
                    describe(argument)}),
            concat({kWantsLargest ? "`max" : "`min",
                    "(...values)` takes numbers, strings, a list, or a list and an agent that gives each item's key"}));
    }
    const double number = argument.number();
    if ((kWantsLargest ? number > best : number < best) || std::isnan(number)) best = number;
  }
  return best;
}

Value clamped(Machine& machine, Arguments arguments) {
  if (!std::is_lteq(compare(machine.budget, arguments[1], arguments[2]))) {
    raise("argument-range",
          concat({"`clamp` needs `low` to be at most `high`, but got ", preview(arguments[1]), " and ",
                  preview(arguments[2])}),
          "the value comes first: `clamp(x, low, high)`");
  }
  if (std::is_lt(compare(machine.budget, arguments[0], arguments[1]))) return arguments[1];
  return std::is_gt(compare(machine.budget, arguments[0], arguments[2])) ? arguments[2] : arguments[0];
}

Value randomNumber(Machine& machine, Arguments arguments) {
  const double unit = static_cast<double>(splitMix(machine.randomState) >> 11) * 0x1p-53;
  if (arguments.empty()) return unit;
  const double first = arguments[0].number();
  if (arguments.size() == 1 && !(first > 0)) {
    raise("argument-range", concat({"no whole number from 0 is below ", first}), "write `random(n)` with `n` above 0");
  }
  return arguments.size() == 1 ? std::floor(unit * first) : first + unit * (arguments[1].number() - first);
}

constexpr Builtin unary(std::string_view name, Value (*call)(Machine&, Arguments), std::string_view summary,
                        std::string_view example, std::string_view result, Op instruction = Op::CallBuiltin) {
  Builtin builtin{name, {{"x", kNumber}}, summary, example, result, call};
  builtin.instruction = instruction;
  return builtin;
}

constexpr std::array kMathRows{
    unary("abs", ofNumber<std::fabs>, "Its distance from 0.", "abs(-2)", "2", Op::Abs),
    unary("floor", ofNumber<std::floor>, "Rounded down.", "floor(2.9)", "2", Op::Floor),
    unary("ceil", ofNumber<std::ceil>, "Rounded up.", "ceil(2.1)", "3"),
    Builtin{.name = "round",
            .parameters = {{"x", kNumber}, {"digits", kNumber, Presence::Optional}},
            .summary = "Rounded as it prints, to that many decimals or none. Halves go up.",
            .example = "round(3.14159, 2)",
            .exampleResult = "3.14",
            .call = rounded},
    unary("sqrt", ofNumber<std::sqrt>, "Its square root.", "sqrt(9)", "3", Op::SquareRoot),
    Builtin{.name = "pow",
            .parameters = {{"base", kNumber}, {"exponent", kNumber}},
            .summary = "The base raised to the exponent.",
            .example = "pow(2, 10)",
            .exampleResult = "1024",
            .call = power},
    Builtin{.name = "log",
            .parameters = {{"x", kNumber}, {"base", kNumber, Presence::Optional}},
            .summary = "Its logarithm, natural unless a base is given.",
            .example = "log(4, 2)",
            .exampleResult = "2",
            .call = logarithm},
    unary("sin", ofNumber<std::sin>, "The sine of an angle in radians.", "sin(0)", "0"),
    unary("cos", ofNumber<std::cos>, "The cosine.", "cos(0)", "1"),
    unary("tan", ofNumber<std::tan>, "The tangent.", "tan(0)", "0"),
    Builtin{.name = "money",
            .parameters = {{"x", kNumber},
                           {"digits", kNumber, Presence::Optional},
                           {"separator", kString, Presence::Optional}},
            .summary = "Text with two decimals, or that many, and a comma or that separator between thousands. Halves "
                       "go away from 0.",
            .example = "money(1234.5)",
            .exampleResult = R"("1,234.50")",
            .call = money,
            .yieldsToTools = true},
    Builtin{.name = "min",
            .parameters = {{"values", kAnyValue, Presence::Repeated}},
            .summary = "The smallest of several numbers or strings, or of a list. With a list and an agent, the item "
                       "whose key is smallest.",
            .example = "min(4, 2, 7)",
            .exampleResult = "2",
            .call = extreme<false>,
            .step = leastOfList,
            .instruction = Op::Min},
    Builtin{.name = "max",
            .parameters = {{"values", kAnyValue, Presence::Repeated}},
            .summary = "The largest of several numbers or strings, or of a list. With a list and an agent, the item "
                       "whose key is largest.",
            .example = "max(4, 2, 7)",
            .exampleResult = "7",
            .call = extreme<true>,
            .step = greatestOfList,
            .instruction = Op::Max},
    Builtin{.name = "clamp",
            .parameters = {{"x", kNumber | kString}, {"low", kNumber | kString}, {"high", kNumber | kString}},
            .summary = "The nearest value from `low` to `high`.",
            .example = "clamp(12, 0, 10)",
            .exampleResult = "10",
            .call = clamped},
    Builtin{.name = "random",
            .parameters = {{"a", kNumber, Presence::Optional}, {"b", kNumber, Presence::Optional}},
            .summary = "From 0 up to 1; or a whole number below `a`; or any number from `a` up to `b`.",
            .example = "random(6) < 6",
            .exampleResult = "live",
            .call = randomNumber,
            .hasEffects = true},
    Builtin{.name = "PI",
            .summary = "π.",
            .example = "round(PI, 2)",
            .exampleResult = "3.14",
            .constant = std::numbers::pi},
    Builtin{.name = "E",
            .summary = "Euler's number.",
            .example = "log(E)",
            .exampleResult = "1",
            .constant = std::numbers::e},
};

}  // namespace

constinit const BuiltinGroup kMathBuiltins{"Numbers", kMathRows};

}  // namespace myxo
