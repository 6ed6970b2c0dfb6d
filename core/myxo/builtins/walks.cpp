// The builtins that walk whatever `for each` does. They are stepped, because they call back or compare long strings.
#include <algorithm>
#include <optional>

#include "base/text.h"
#include "base/utf8.h"
#include "myxo/builtins/walk.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/object/lists.h"
#include "myxo/object/meshes.h"
#include "myxo/object/strings.h"
#include "myxo/vm/comparison.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/operators.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

Next map(Machine& machine, Value* r) {
  Walk walk(machine, r);
  if (walk.isNew()) r[kResult] = makeList(machine.heap, walk.knownSize());
  if (walk.hasAnswer()) push(machine.heap, *r[kResult].list(), resultOf(r[kSecond], r[kCallee], true));
  return walk.callOnNext();
}

Next filter(Machine& machine, Value* r) {
  Walk walk(machine, r);
  if (walk.isNew()) r[kResult] = makeList(machine.heap, 0);
  if (walk.hasAnswer() && testTruth(resultOf(r[kSecond], r[kCallee]))) push(machine.heap, *r[kResult].list(), r[kItem]);
  return walk.callOnNext();
}

Next count(Machine& machine, Value* r) {
  Walk walk(machine, r);
  if (walk.isNew()) r[kResult] = 0.0;
  if (walk.hasAnswer() && testTruth(resultOf(r[kSecond], r[kCallee]))) r[kResult] = r[kResult].number() + 1;
  return walk.callOnNext();
}

Next reduce(Machine& machine, Value* r) {
  Walk walk(machine, r);
  if (walk.isNew()) r[kResult] = r[kSecond];
  if (walk.hasAnswer()) r[kResult] = resultOf(r[kThird], r[kCallee], true);
  if (const std::optional<Next> end = walk.advance()) return *end;
  r[kCallee] = r[kThird];
  r[kCallee + 1] = r[kResult];
  r[kCallee + 2] = r[kItem];
  return Next::CallWithTwo;
}

// Walking a mesh gives its keys, which is never what these builtins are wanted for.
void refuseMesh(Value items, std::string_view builtin) {
  if (!items.isMesh()) return;
  raise("argument-type", concat({quote(builtin), " needs a list, but got a mesh"}),
        concat({"write `", builtin, "(values(mesh))`"}));
}

Next sum(Machine& machine, Value* r) {
  refuseMesh(r[kItems], "sum");
  Walk walk(machine, r);
  if (walk.isNew()) r[kResult] = 0.0;
  return walk.forEach([&](Value item) -> std::optional<Next> {
    if (!item.isNumber()) {
      raise("argument-type", concat({"`sum` adds only numbers, but got ", describe(item)}),
            item.isString() ? "write `sum(map(items, num))`, or `join(items, \"\")` for text"
                            : "pick the numbers out first, as in `sum(map(rows, agent(row) { report row[\"n\"] }))`");
    }
    r[kResult] = r[kResult].number() + item.number();
    return std::nullopt;
  });
}

// r[kResult] is the best item so far, and r[kThird] its key. Of equals, the first wins.
Next extremeOfList(Machine& machine, Value* r, Comparison better) {
  const bool hasKey = !r[kSecond].isAbsent();
  if (hasKey && !r[kSecond].isCallable()) {
    raise("argument-type",
          concat({"what follows a list must be an agent that gives a key, but this is ", describe(r[kSecond])}),
          "write `max(rows, agent(row) { report row.n })`, or `max(a, b)` for two numbers");
  }
  const auto consider = [&](Value key) -> std::optional<Next> {
    const Comparison order =
        r[kThird].isAbsent() ? better : compareInOrder(machine.heap, key, r[kThird], r[kItemComparison]);
    if (order == Comparison::Unfinished) return Next::Again;
    if (order == better) {
      r[kThird] = key;
      r[kResult] = r[kItem];
    }
    r[kItem] = Value::absent();
    return std::nullopt;
  };
  Walk walk(machine, r);
  if (hasKey && walk.hasAnswer() && consider(resultOf(r[kSecond], r[kCallee]))) return Next::Again;
  const Next next = hasKey ? walk.callOnNext() : walk.forEach(consider);
  if (next == Next::Done && r[kCallee].isAbsent())
    raise("empty", "there is no least or greatest of no items", "check `len(items) > 0` first");
  return next;
}

Next biggest(Machine& machine, Value* r) {
  refuseMesh(r[kItems], "biggest");
  return extremeOfList(machine, r, Comparison::Greater);
}

// Leaves the place of the second argument among the first's items, or -1.
Next findByContents(Machine& machine, Value* r) {
  Walk walk(machine, r);
  r[kResult] = -1.0;
  return walk.forEach([&](Value item) -> std::optional<Next> {
    const Comparison found = compareContents(machine.heap, r[kSecond], item, r[kItemComparison]);
    if (found == Comparison::Different) return std::nullopt;
    if (found == Comparison::Unfinished) return Next::Again;
    r[kCallee] = walk.stop();
    return Next::Done;
  });
}

// The same by `==`, which is so quick that a step pays for many items.
Next findEqualInList(Budget& budget, Value* r) {
  constexpr uint32_t kItemsPerStep = kBytesPerStep / sizeof(Value);
  const std::span<const Value> items = r[kItems].list()->view();
  r[kCallee] = -1.0;
  for (uint32_t place = r[kPlace].isAbsent() ? 0 : r[kPlace].index(); place < items.size(); ++place) {
    if (place % kItemsPerStep == kItemsPerStep - 1) {
      r[kPlace] = Value::fromIndex(place);
      if (!budget.hasFuel()) return Next::Again;
      budget.burn();
    }
    if (isEqual(budget, r[kSecond], items[place])) {
      r[kCallee] = Value::fromCount(place);
      break;
    }
  }
  return Next::Done;
}

double findInText(Budget& budget, const String& text, Value part) {
  if (!part.isString())
    raise("argument-type", "only a string can be found in a string", "turn it into text with `str(x)`");
  const size_t offset = search(budget, text.view(), part.string()->view(), 0);
  if (offset == std::string_view::npos) return -1;
  return static_cast<double>(text.isAscii() ? offset : utf8::length(text.view().substr(0, offset)));
}

Next findPlace(Machine& machine, Value* r) {
  if (r[kItems].isString()) {
    r[kCallee] = findInText(machine.budget, *r[kItems].string(), r[kSecond]);
    return Next::Done;
  }
  return r[kItems].isList() && !r[kSecond].isContainer() ? findEqualInList(machine.budget, r)
                                                         : findByContents(machine, r);
}

Next findItem(Machine& machine, Value* r) {
  if (r[kSecond].isCallable()) {
    raise("argument-type", "`find` looks for an item, and takes no agent to test items with",
          "write `first(filter(items, f))` for the item, or `find(map(items, f), live)` for its place");
  }
  // A list that holds this very item gives its own place, even if one with the same contents comes before it.
  if (r[kItems].isList() && r[kSecond].isContainer() && r[kSource].isAbsent()) {
    if (findEqualInList(machine.budget, r) == Next::Again) return Next::Again;
    if (r[kCallee].number() >= 0) return Next::Done;
  }
  return findPlace(machine, r);
}

Next contains(Machine& machine, Value* r) {
  if (r[kItems].isMesh()) {
    r[kCallee] = Value::fromBool(findKey(machine.budget, *r[kItems].mesh(), r[kSecond]) != nullptr);
    return Next::Done;
  }
  if (findPlace(machine, r) == Next::Again) return Next::Again;
  const bool isFound = r[kCallee].number() >= 0;
  const bool holdsData = r[kItems].isList() && r[kItems].list()->size > 0 && r[kItems].list()->items[0].isData();
  if (!isFound && holdsData && r[kSecond].isCallable()) {
    raise("argument-type", "`contains` looks for an item, and takes no agent to test items with",
          "write `count(items, f) > 0`");
  }
  r[kCallee] = Value::fromBool(isFound);
  return Next::Done;
}

constexpr Parameter kCallback{"f", kAgent};

constexpr std::array kWalkRows{
    Builtin{.name = "map",
            .parameters = {kWalked, kCallback},
            .summary = "A list of `f(item)` for each item.",
            .example = "map([1, 2], agent(n) { report n * 2 })",
            .exampleResult = "[2, 4]",
            .step = map},
    Builtin{.name = "filter",
            .parameters = {kWalked, kCallback},
            .summary = "A list of the items for which `f(item)` is live.",
            .example = "filter([1, 2, 3], agent(n) { report n > 1 })",
            .exampleResult = "[2, 3]",
            .step = filter},
    Builtin{.name = "count",
            .parameters = {kWalked, kCallback},
            .summary = "For how many items `f(item)` is live.",
            .example = "count([1, 2, 3], agent(n) { report n > 1 })",
            .exampleResult = "2",
            .step = count},
    Builtin{.name = "reduce",
            .parameters = {kWalked, {"start", kAnyValue}, kCallback},
            .summary = "From `start`, replaces the result with `f(result, item)` for each item.",
            .example = "reduce([2, 3], 1, agent(a, n) { report a * n })",
            .exampleResult = "6",
            .step = reduce},
    Builtin{.name = "sum",
            .parameters = {kWalked},
            .summary = "The sum of the items, which must be numbers.",
            .example = "sum([1, 2, 3])",
            .exampleResult = "6",
            .step = sum},
    Builtin{.name = "biggest",
            .parameters = {kWalked},
            .summary = "The last item in the order of `sort`; an error if there is none.",
            .example = "biggest([3, 9, 4])",
            .exampleResult = "9",
            .step = biggest},
    Builtin{.name = "contains",
            .parameters = {kWalked, {"item", kAnyValue}},
            .summary = "Whether a list has an item that is the `same`, a string has this part, or a mesh has this key.",
            .example = "contains([1, 2], 2)",
            .exampleResult = "live",
            .step = contains},
    Builtin{
        .name = "find",
        .parameters = {{"items", kSequence}, {"wanted", kAnyValue}},
        .summary = "Where an item, or else the `same` one, first is in a list, or a part in a string; -1 if nowhere.",
        .example = R"(find("banana", "na"))",
        .exampleResult = "2",
        .step = findItem},
};

}  // namespace

Next leastOfList(Machine& machine, Value* r) { return extremeOfList(machine, r, Comparison::Less); }
Next greatestOfList(Machine& machine, Value* r) { return extremeOfList(machine, r, Comparison::Greater); }

constinit const BuiltinGroup kWalkBuiltins{"Walking and searching", kWalkRows};

}  // namespace myxo
