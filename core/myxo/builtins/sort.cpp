// `sort`: a bottom-up merge sort that can stop at any comparison. It is stable, and safe with any comparator.
#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "myxo/builtins/walk.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/object/lists.h"
#include "myxo/vm/comparison.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

enum : uint8_t { kUnsorted, kComparator, kFrom, kTo, kWidth, kLeft, kMiddle, kRight, kEnd, kComparison, kKeyed };

// Merges the runs [left, middle) and [right, end) of one list into the other. Its state is in a frame's registers.
class Merge {
 public:
  explicit Merge(Value* r) : r_(r) {}

  void start(Heap& heap) {
    r_[kFrom] = makeList(heap, r_[kUnsorted].list()->view());
    r_[kTo] = makeList(heap, r_[kUnsorted].list()->view());
    set(kWidth, 1);
    openRuns(0);
  }

  // Moves on to the next two items to compare. False once the list is sorted.
  bool findPair() {
    while (at(kLeft) == at(kMiddle) || at(kRight) == at(kEnd)) {
      if (at(kWidth) >= size()) return false;
      while (at(kLeft) < at(kMiddle)) take(kLeft);
      while (at(kRight) < at(kEnd)) take(kRight);
      if (at(kEnd) < size()) {
        openRuns(at(kEnd));
      } else {
        std::swap(r_[kFrom], r_[kTo]);
        set(kWidth, at(kWidth) * 2);
        openRuns(0);
      }
    }
    return true;
  }

  [[nodiscard]] Value head(uint32_t side) const { return r_[kFrom].list()->items[at(side)]; }

  void take(uint32_t side) {
    r_[kTo].list()->items[at(kLeft) + at(kRight) - at(kMiddle)] = head(side);
    set(side, at(side) + 1);
  }

  Next finish() {
    r_[kCallee] = r_[kFrom];
    return Next::Done;
  }

 private:
  [[nodiscard]] uint32_t at(uint32_t name) const { return r_[name].index(); }
  void set(uint32_t name, uint32_t index) { r_[name] = Value::fromIndex(index); }
  [[nodiscard]] uint32_t size() const { return r_[kFrom].list()->size; }

  void openRuns(uint32_t begin) {
    set(kLeft, begin);
    set(kMiddle, std::min(begin + at(kWidth), size()));
    set(kRight, at(kMiddle));
    set(kEnd, std::min(at(kMiddle) + at(kWidth), size()));
  }

  Value* r_;
};

// If `isKeyed`, the items are pairs that start with their keys.
Next sortByDefault(Machine& machine, Merge merge, Value& state, bool isKeyed = false) {
  while (merge.findPair()) {
    if (!machine.budget.hasFuel()) return Next::Again;
    if (!isUnderWay(state)) machine.budget.burn();
    const Value left = isKeyed ? merge.head(kLeft).list()->items[0] : merge.head(kLeft);
    const Value right = isKeyed ? merge.head(kRight).list()->items[0] : merge.head(kRight);
    bool isRightFirst = left.number() > right.number();
    // Neither test holds for a NaN, which is how anything but a number reads.
    if (!isRightFirst && !(left.number() <= right.number())) {
      const Comparison order = compareInOrder(machine.heap, left, right, state);
      if (order == Comparison::Unfinished) return Next::Again;
      isRightFirst = order == Comparison::Greater;
    }
    merge.take(isRightFirst ? kRight : kLeft);
  }
  return merge.finish();
}

[[noreturn]] void raiseBadOrder(Value order) {
  raise("comparator", concat({"the comparator of `sort` must report a number, but it reported ", describe(order)}),
        "report below 0 to put `a` first and above 0 to put `b` first, as in `agent(a, b) { report a - b }`");
}

// An agent that can't take two arguments is no comparator.
bool givesKey(Value agent) {
  if (agent.isBuiltin()) return builtinOf(agent).parameters.most == 1;
  return agent.isClosure() && agent.closure()->function->prototype->parameterCount == 1 &&
         !agent.closure()->function->prototype->hasRest;
}

// Asks for each key once. Until the merge starts, r[kKeyed] is a copy of the list, whose items become pairs one by one.
Next sortByKey(Machine& machine, Value* r) {
  Merge merge(r);
  if (r[kFrom].isAbsent()) {
    const bool isNew = r[kKeyed].isAbsent();
    if (isNew) r[kKeyed] = makeList(machine.heap, r[kUnsorted].list()->view());
    const List& keyed = *r[kKeyed].list();
    uint32_t place = isNew ? 0 : r[kLeft].index();
    if (!isNew) {
      keyed.items[place] = makeList(machine.heap, std::array{resultOf(r[kComparator], r[kCallee]), keyed.items[place]});
      ++place;
    }
    if (place < keyed.size) {
      r[kLeft] = Value::fromIndex(place);
      r[kCallee] = r[kComparator];
      r[kCallee + 1] = keyed.items[place];
      return Next::CallWithOne;
    }
    r[kUnsorted] = r[kKeyed];
    merge.start(machine.heap);
  }
  if (sortByDefault(machine, merge, r[kComparison], true) == Next::Again) return Next::Again;
  const List& sorted = *r[kCallee].list();
  for (Value& pair : std::span(sorted.items, sorted.size)) pair = pair.list()->items[1];
  return Next::Done;
}

Next sort(Machine& machine, Value* r) {
  if (givesKey(r[kComparator])) return sortByKey(machine, r);
  Merge merge(r);
  const bool isNew = r[kFrom].isAbsent();
  if (isNew) merge.start(machine.heap);
  if (r[kComparator].isAbsent()) return sortByDefault(machine, merge, r[kComparison]);

  if (!isNew) {
    if (std::isnan(r[kCallee].number())) raiseBadOrder(r[kCallee]);
    merge.take(r[kCallee].number() > 0 ? kRight : kLeft);
  }
  if (!merge.findPair()) return merge.finish();
  r[kCallee] = r[kComparator];
  r[kCallee + 1] = merge.head(kLeft);
  r[kCallee + 2] = merge.head(kRight);
  return Next::CallWithTwo;
}

constexpr std::array kSortRows{
    Builtin{.name = "sort",
            .parameters = {{"list", kList}, {"by", kAgent, Presence::Optional}},
            .summary = "A stable sorted copy: numbers by value, strings by code point, lists item by item. `by(item)` "
                       "gives a key to sort by, or `by(a, b)` reports below 0 to put `a` first.",
            .example = "sort([1, 3, 2], agent(a, b) { report b - a })",
            .exampleResult = "[3, 2, 1]",
            .step = sort},
};

}  // namespace

constinit const BuiltinGroup kSortBuiltins{"Sorting", kSortRows};

}  // namespace myxo
