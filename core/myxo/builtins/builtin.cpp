#include "myxo/bytecode/builtin.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/text.h"
#include "myxo/object/fault.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

std::string describe(TypeSet types) {
  std::string text;
  for (unsigned rest = types; rest != 0; rest &= rest - 1) {
    if (!text.empty()) text += std::has_single_bit(rest) ? " or " : ", ";
    text += describe(static_cast<Type>(std::countr_zero(rest)));
  }
  return text;
}

[[noreturn]] void raiseWrongType(const Builtin& builtin, const Parameter& parameter, Value argument) {
  raise("argument-type",
        concat({"`", builtin.name, "` needs ", describe(parameter.accepts), " as `", parameter.name, "`, but got ",
                describe(argument)}),
        usageOf(builtin));
}

}  // namespace

bool Builtin::onlyGivesValue() const {
  const auto takesAgent = [](const Parameter& parameter) {
    return parameter.accepts == kAgent && parameter.presence == Presence::Required;
  };
  return !hasEffects && !changesArgument && std::ranges::none_of(parameters.each, takesAgent);
}

Value builtinNamed(std::string_view name) {
  for (uint32_t group = 0; group < kNamedGroupCount; ++group) {
    const std::span<const Builtin> builtins = kBuiltinGroups[group]->builtins;
    for (uint32_t row = 0; row < builtins.size(); ++row) {
      const Builtin& builtin = builtins[row];
      if (builtin.name.size() != name.size() || builtin.name[0] != name[0] || builtin.name != name) continue;
      return builtin.call || builtin.step ? Value::fromBuiltin(group * kLargestBuiltinGroup + row) : builtin.constant;
    }
  }
  return Value::absent();
}

const Builtin& builtinBehind(Op instruction) {
  static const auto kByInstruction = [] {
    std::array<const Builtin*, kOperands.size()> table{};
    forEachBuiltin([&](const Builtin& builtin) { table[static_cast<size_t>(builtin.instruction)] = &builtin; });
    return table;
  }();
  return *kByInstruction[static_cast<size_t>(instruction)];
}

std::string signatureOf(const Builtin& builtin) {
  std::string text(builtin.name);
  if (!builtin.call && !builtin.step) return text;
  text += '(';
  for (uint32_t i = 0; i < builtin.parameters.count; ++i) {
    const auto& [name, accepts, presence] = builtin.parameters.each[i];
    text += concat({i > 0 ? ", " : "", presence == Presence::Repeated ? "..." : "", name,
                    presence == Presence::Optional ? "?" : ""});
  }
  return text + ')';
}

std::string usageOf(const Builtin& builtin) {
  return concat({"the form is `", signatureOf(builtin), "`, as in `", builtin.example, "`"});
}

void checkArguments(const Builtin& builtin, Arguments arguments) {
  const Parameters& parameters = builtin.parameters;
  const auto given = static_cast<uint32_t>(arguments.size());
  if (given < parameters.fewest || given > parameters.most) {
    raise("argument-count", wrongCount(builtin.name, parameters.fewest, parameters.most, given), usageOf(builtin));
  }
  for (uint32_t i = 0; i < given; ++i) {
    const Parameter& parameter = parameters.each[std::min<uint32_t>(i, parameters.count - 1)];
    if ((parameter.accepts & only(typeOf(arguments[i]))) == 0) raiseWrongType(builtin, parameter, arguments[i]);
  }
}

void raiseLibraryNotLoaded() {
  throw Fault{.code = "not-loaded",
              .message = "this part of the engine is not loaded",
              .hint = "before a synchronous call, the host must `await init(undefined, { extended: true })`",
              .isFatal = true};
}

void requireNotNan(double number, std::string_view what) {
  if (std::isnan(number))
    raise("argument-range", concat({what, " is `NaN`"}), "it comes from maths with no answer, such as `sqrt(-1)`");
}

std::string wrongCount(std::string_view name, uint32_t fewest, uint32_t most, uint32_t given) {
  std::string wanted = countOf(most == kAnyCount ? fewest : most, "argument");
  if (most == kAnyCount) {
    wanted = concat({"at least ", wanted});
  } else if (fewest != most) {
    wanted = concat({fewest, fewest + 1 == most ? " or " : " to ", wanted});
  }
  return concat({quote(name), " takes ", wanted, ", but got ", given});
}

}  // namespace myxo
