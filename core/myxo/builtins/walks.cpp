// The builtins that walk whatever `for each` does. They are stepped, because they call back or compare long strings.
#include <optional>

#include "base/utf8.h"
#include "myxo/builtins/builtin.h"
#include "myxo/concurrency/channels.h"
#include "myxo/vm/lists.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/meshes.h"
#include "myxo/vm/operators.h"
#include "myxo/vm/strings.h"

namespace myxo {
namespace {

// The registers that all of these share, after up to three arguments.
enum : uint8_t { kItems, kSecond, kThird, kSource, kPlace, kItem, kResult };

// A walk whose state is in a frame's registers.
class Walk {
 public:
  Walk(Machine& machine, Value* r) : machine_(machine), r_(r), isNew_(r[kSource].isAbsent()) {
    if (!isNew_) return;
    r[kSource] = r[kItems].isHandle() ? r[kItems] : snapshotOf(machine.heap, r[kItems]);
    r[kPlace] = Value::fromIndex(0);
  }

  [[nodiscard]] bool isNew() const { return isNew_; }
  // Whether the last turn called back on r[kItem].
  [[nodiscard]] bool hasAnswer() const { return !r_[kItem].isAbsent(); }
  [[nodiscard]] uint32_t knownSize() const { return r_[kSource].isList() ? r_[kSource].list()->size : 0; }

  // Moves r[kItem] on. If there is no item, returns how the turn ends.
  std::optional<Next> advance() {
    const Taken taken = r_[kSource].isList() ? takeFromSnapshot() : take(machine_, r_[kSource], r_[kItem]);
    if (taken == Taken::Item) return std::nullopt;
    r_[kItem] = Value::absent();
    r_[kCallee] = r_[kResult];
    return taken == Taken::Parked ? Next::Again : Next::Done;
  }

  Next callOnNext() {
    if (const std::optional<Next> end = advance()) return *end;
    r_[kCallee] = r_[kSecond];
    r_[kCallee + 1] = r_[kItem];
    return Next::CallWithOne;
  }

  // Folds the rest of the items into r[kResult], at a step each.
  template <typename Combine>
  Next fold(Combine combine) {
    while (machine_.budget.hasFuel() || (r_[kSource].isList() && r_[kPlace].index() == knownSize())) {
      if (const std::optional<Next> end = advance()) return *end;
      machine_.budget.burn();
      machine_.heap.safePoint();
      r_[kResult] = combine(r_[kResult], r_[kItem]);
    }
    return Next::Again;
  }

 private:
  Taken takeFromSnapshot() {
    List& snapshot = *r_[kSource].list();
    const uint32_t place = r_[kPlace].index();
    if (place == snapshot.size) {
      endWalk(snapshot);
      return Taken::Closed;
    }
    r_[kItem] = snapshot.items[place];
    r_[kPlace] = Value::fromIndex(place + 1);
    return Taken::Item;
  }

  Machine& machine_;
  Value* r_;
  bool isNew_;
};

Next map(Machine& machine, Value* r) {
  Walk walk(machine, r);
  if (walk.isNew()) r[kResult] = makeList(machine.heap, walk.knownSize());
  if (walk.hasAnswer()) push(machine.heap, *r[kResult].list(), r[kCallee]);
  return walk.callOnNext();
}

Next filter(Machine& machine, Value* r) {
  Walk walk(machine, r);
  if (walk.isNew()) r[kResult] = makeList(machine.heap, 0);
  if (walk.hasAnswer() && isTruthy(r[kCallee])) push(machine.heap, *r[kResult].list(), r[kItem]);
  return walk.callOnNext();
}

Next count(Machine& machine, Value* r) {
  Walk walk(machine, r);
  if (walk.isNew()) r[kResult] = 0.0;
  if (walk.hasAnswer() && isTruthy(r[kCallee])) r[kResult] = r[kResult].number() + 1;
  return walk.callOnNext();
}

Next reduce(Machine& machine, Value* r) {
  Walk walk(machine, r);
  if (walk.isNew()) r[kResult] = r[kSecond];
  if (walk.hasAnswer()) r[kResult] = r[kCallee];
  if (const std::optional<Next> end = walk.advance()) return *end;
  r[kCallee] = r[kThird];
  r[kCallee + 1] = r[kResult];
  r[kCallee + 2] = r[kItem];
  return Next::CallWithTwo;
}

Next sum(Machine& machine, Value* r) {
  Walk walk(machine, r);
  if (walk.isNew()) r[kResult] = 0.0;
  return walk.fold([&](Value total, Value item) { return plus(machine.heap, total, item); });
}

Next biggest(Machine& machine, Value* r) {
  const Next next = Walk(machine, r).fold([&](Value best, Value item) {
    return best.isAbsent() || std::is_gt(compare(machine.budget, item, best)) ? item : best;
  });
  if (next == Next::Done && r[kCallee].isAbsent())
    raise("empty", "`biggest` needs at least one item", "check `len(items) > 0` first");
  return next;
}

Next channelContains(Machine& machine, Value* r) {
  Walk walk(machine, r);
  r[kResult] = Value::fromBool(false);
  do {
    if (!machine.budget.hasFuel()) return Next::Again;
    if (const std::optional<Next> end = walk.advance()) return *end;
    machine.budget.burn();
  } while (!isEqual(machine.budget, r[kSecond], r[kItem]));
  r[kCallee] = Value::fromBool(true);
  return Next::Done;
}

// Leaves the place of the second argument in the list that is the first, or -1. Nothing else runs meanwhile, so it
// needs no snapshot.
Next findInList(Budget& budget, Value* r) {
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

double findInText(Budget& budget, const String& text, const String& part) {
  const size_t offset = search(budget, text.view(), part.view(), 0);
  if (offset == std::string_view::npos) return -1;
  return static_cast<double>(text.isAscii() ? offset : utf8::length(text.view().substr(0, offset)));
}

Next findItem(Machine& machine, Value* r) {
  if (r[kItems].isList()) return findInList(machine.budget, r);
  if (!r[kSecond].isString())
    raise("argument-type", "only a string can be found in a string", "turn it into text with `str(x)`");
  r[kCallee] = findInText(machine.budget, *r[kItems].string(), *r[kSecond].string());
  return Next::Done;
}

Next contains(Machine& machine, Value* r) {
  if (r[kItems].isHandle()) return channelContains(machine, r);
  const String* wanted = r[kSecond].isString() ? r[kSecond].string() : nullptr;
  bool isFound = false;
  if (r[kItems].isList()) {
    if (findInList(machine.budget, r) == Next::Again) return Next::Again;
    isFound = r[kCallee].number() >= 0;
  } else if (r[kItems].isMesh()) {
    isFound = wanted && find(machine.budget, *r[kItems].mesh(), *wanted);
  } else {
    isFound = wanted && wanted->length == 1 && findInText(machine.budget, *r[kItems].string(), *wanted) >= 0;
  }
  r[kCallee] = Value::fromBool(isFound);
  return Next::Done;
}

constexpr Parameter kWalked{"items", kSequence | kMesh | kChannel};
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
            .summary = "0 plus every item.",
            .example = "sum([1, 2, 3])",
            .exampleResult = "6",
            .step = sum},
    Builtin{.name = "biggest",
            .parameters = {kWalked},
            .summary = "The largest item; an error if there is none.",
            .example = "biggest([3, 9, 4])",
            .exampleResult = "9",
            .step = biggest},
    Builtin{.name = "contains",
            .parameters = {kWalked, {"item", kAnyValue}},
            .summary = "Whether an item, key or single character `==` this one. For longer text, use `find`.",
            .example = "contains([1, 2], 2)",
            .exampleResult = "live",
            .step = contains},
    Builtin{.name = "find",
            .parameters = {{"items", kSequence}, {"wanted", kAnyValue}},
            .summary = "Where an item first is in a list, or a part in a string; -1 if nowhere.",
            .example = R"(find("banana", "na"))",
            .exampleResult = "2",
            .step = findItem},
};

}  // namespace

constinit const BuiltinGroup kWalkBuiltins{"Walking and searching", kWalkRows};

}  // namespace myxo
