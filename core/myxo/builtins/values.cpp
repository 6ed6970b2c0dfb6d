// The builtins that take any kind of value.
#include <cmath>
#include <limits>

#include "base/number_text.h"
#include "base/text.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/vm/comparison.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

Value length(Machine&, Arguments arguments) {
  const Value subject = arguments[0];
  return Value::fromCount(subject.isString() ? subject.string()->length : subject.as<Sized>()->size);
}

Value typeName(Machine& machine, Arguments arguments) { return makeString(machine.heap, nameOf(typeOf(arguments[0]))); }

Value asText(Machine& machine, Arguments arguments) {
  return arguments[0].isString() ? arguments[0] : printAll(machine, {arguments});
}

Value asNumber(Machine& machine, Arguments arguments) {
  if (arguments[0].isNumber()) return arguments[0];
  // Reading digits is slow.
  machine.budget.spend(arguments[0].string()->size / 8);
  const auto refuse = [&](std::string_view why, std::string_view hint) {
    raise("not-a-number", concat({"`num` can't read ", preview(arguments[0]), ": ", why}), hint);
  };
  std::string_view text = trim(arguments[0].string()->view());
  const double sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text == "Infinity") return sign * std::numeric_limits<double>::infinity();

  const size_t whole = digitCount(text);
  const bool hasPoint = text.substr(whole).starts_with('.');
  const size_t decimals = hasPoint ? digitCount(text.substr(whole + 1)) : 0;
  const size_t size = whole + (hasPoint ? 1 + decimals : 0);
  if (whole + decimals == 0 || size + exponentSize(text.substr(size)) != text.size()) {
    refuse(
        "the whole text must be one number",
        R"(it reads text such as "42" or "-1.5". Take out anything else first, as in `num(replace(text, ",", ""))`)");
  }
  const double number = parseDecimal(text);
  const std::string_view exactDigits = wholeDigitsOf(text);
  const bool losesDigits =
      number > kLargestExactWhole && !exactDigits.empty() && NumberText(number).view() != exactDigits;
  if (std::isinf(number) || losesDigits) refuse("no number is exactly that large", "keep a long id as a string");
  return sign * number;
}

Next same(Machine& machine, Value* r) {
  enum : uint8_t { kLeft, kRight, kState };
  const Comparison found = compareContents(machine.heap, r[kLeft], r[kRight], r[kState]);
  r[kCallee] = Value::fromBool(found == Comparison::Same);
  return found == Comparison::Unfinished ? Next::Again : Next::Done;
}

constexpr std::array kValueRows{
    Builtin{.name = "len",
            .parameters = {{"items", kSequence | kMesh}},
            .summary = "How many characters, items or keys it has.",
            .example = R"(len("héllo"))",
            .exampleResult = "5",
            .call = length,
            .instruction = Op::Length},
    Builtin{.name = "type",
            .parameters = {{"value", kAnyValue}},
            .summary = "The name of its type.",
            .example = "type([])",
            .exampleResult = R"("list")",
            .call = typeName},
    Builtin{.name = "str",
            .parameters = {{"value", kAnyValue}},
            .summary = "The text that `emit` would show.",
            .example = "str(1.50)",
            .exampleResult = R"("1.5")",
            .call = asText},
    Builtin{.name = "num",
            .parameters = {{"text", kString | kNumber}},
            .summary = "The number that the whole text is, less white space at its ends; otherwise an error.",
            .example = R"(num(" 12 "))",
            .exampleResult = "12",
            .call = asNumber},
    Builtin{.name = "same",
            .parameters = {{"a", kAnyValue}, {"b", kAnyValue}},
            .summary = "Whether they hold the same data. On lists and meshes, `==` asks if they are one object.",
            .example = "same([1, [2]], [1, [2]])",
            .exampleResult = "live",
            .step = same},
    Builtin{.name = "reveal",
            .parameters = {{"value", kAnyValue}},
            .summary = "What a sealed value holds, which gives the run its labels. Any other value is itself.",
            .example = "reveal(5)",
            .exampleResult = "5",
            .call = [](Machine& machine, Arguments arguments) { return machine.capabilityCalls.reveal(arguments[0]); },
            .hasEffects = true,
            .yieldsToTools = true},
};

}  // namespace

constinit const BuiltinGroup kValueBuiltins{"Any value", kValueRows};

}  // namespace myxo
