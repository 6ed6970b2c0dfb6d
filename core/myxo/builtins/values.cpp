// The builtins that take any kind of value.
#include <limits>

#include "base/number_text.h"
#include "base/text.h"
#include "myxo/builtins/builtin.h"
#include "myxo/vm/lists.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/meshes.h"
#include "myxo/vm/operators.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

Value length(Machine&, Arguments arguments) {
  const Value subject = arguments[0];
  return Value::fromCount(subject.isString() ? subject.string()->length : subject.as<Sized>()->size);
}

Value typeName(Machine& machine, Arguments arguments) { return makeString(machine.heap, nameOf(typeOf(arguments[0]))); }

Value asText(Machine& machine, Arguments arguments) { return toText(machine.heap, arguments[0]); }

Value asNumber(Machine& machine, Arguments arguments) {
  if (arguments[0].isNumber()) return arguments[0];
  // Reading digits is slow.
  machine.budget.spend(arguments[0].string()->size / 8);
  std::string_view text = trim(arguments[0].string()->view());
  const double sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.starts_with("Infinity")) return sign * std::numeric_limits<double>::infinity();

  const size_t whole = digitCount(text);
  const bool hasPoint = text.substr(whole).starts_with('.');
  const size_t decimals = hasPoint ? digitCount(text.substr(whole + 1)) : 0;
  if (whole + decimals == 0) {
    raise("not-a-number", concat({"`num` found no number at the start of ", preview(arguments[0])}),
          R"(it reads text such as "42" or "-1.5 kg"; use `attempt` if the text may be anything)");
  }
  const size_t size = whole + (hasPoint ? 1 + decimals : 0);
  return sign * parseDecimal(text.substr(0, size + exponentSize(text.substr(size))));
}

// Shared parts can make comparing take exponential time, so it keeps a stack of its own and can stop at any point.
// Each level is the two containers and the next place to look at in the first.
Next same(Machine& machine, Value* r) {
  enum : uint8_t { kLeft, kRight, kLevels };
  constexpr uint32_t kLevelSize = 3;
  const auto finish = [&](bool isSame) {
    r[kCallee] = Value::fromBool(isSame);
    return Next::Done;
  };
  // False if the two differ on their face. Otherwise whatever they hold is queued.
  const auto begin = [&](Value left, Value right) {
    if (!left.isContainer() || left.is(right)) return isEqual(machine.budget, left, right);
    if (typeOf(left) != typeOf(right) || left.as<Sized>()->size != right.as<Sized>()->size) return false;
    if (r[kLevels].list()->size == kMaxDataDepth * kLevelSize) raiseTooDeep();
    pushAll(machine.heap, *r[kLevels].list(), std::array{left, right, Value::fromIndex(0)});
    return true;
  };

  if (r[kLevels].isAbsent()) {
    r[kLevels] = makeList(machine.heap, 0);
    if (!begin(r[kLeft], r[kRight])) return finish(false);
  }
  for (List& levels = *r[kLevels].list(); levels.size > 0;) {
    Value* const level = &levels.items[levels.size - kLevelSize];
    const Value left = level[0];
    const Value right = level[1];
    const uint32_t place = level[2].index();
    if (place == (left.isList() ? left.list()->size : left.mesh()->used)) {
      levels.size -= kLevelSize;
      continue;
    }
    if (!machine.budget.hasFuel()) return Next::Again;
    machine.budget.burn();
    level[2] = Value::fromIndex(place + 1);
    if (left.isList()) {
      if (!begin(left.list()->items[place], right.list()->items[place])) return finish(false);
    } else if (const auto [key, value] = left.mesh()->entries[place]; !key.isAbsent()) {
      const Mesh::Entry* other = find(machine.budget, *right.mesh(), *key.string());
      if (!other || !begin(value, other->value)) return finish(false);
    }
  }
  return finish(true);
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
            .summary = "The number that the text starts with; an error if there is none.",
            .example = R"(num("12 kg"))",
            .exampleResult = "12",
            .call = asNumber},
    Builtin{.name = "same",
            .parameters = {{"a", kAnyValue}, {"b", kAnyValue}},
            .summary = "Whether they hold the same data. On lists and meshes, `==` asks if they are one object.",
            .example = "same([1, [2]], [1, [2]])",
            .exampleResult = "live",
            .step = same},
};

}  // namespace

constinit const BuiltinGroup kValueBuiltins{"Any value", kValueRows};

}  // namespace myxo
