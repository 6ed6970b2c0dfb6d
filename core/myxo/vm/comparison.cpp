#include "myxo/vm/comparison.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "myxo/object/fault.h"
#include "myxo/object/lists.h"
#include "myxo/object/meshes.h"
#include "myxo/vm/operators.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

// The state is a list. For each pair of containers that are being compared it has the two, and the next place to look
// at.
constexpr uint32_t kLevelSize = 3;

Comparison fromOrdering(std::partial_ordering order) {
  if (std::is_eq(order)) return Comparison::Same;
  return std::is_lt(order) ? Comparison::Less : Comparison::Greater;
}

[[noreturn]] void raiseUnordered(Value left, Value right) {
  raise("no-order", concat({describe(left), " and ", describe(right), " have no order"}),
        left.isMesh() && right.isMesh()
            ? "give a key, as in `sort(rows, agent(row) { report row.n })`, or a comparison: `agent(a, b) { report a.n "
              "- b.n }`"
            : "only numbers, strings, and lists of them have one. Convert the items, or give a comparison, as in "
              "`sort(items, agent(a, b) { report num(a) - num(b) })`");
}

class Comparer {
 public:
  Comparer(Heap& heap, Value& state, bool wantsOrder) : heap_(heap), state_(state), wantsOrder_(wantsOrder) {}

  Comparison run(Value left, Value right) {
    Comparison result = isUnderWay(state_) ? Comparison::Same : begin(left, right);
    while (result == Comparison::Same && isUnderWay(state_)) result = advance();
    if (result != Comparison::Unfinished && isUnderWay(state_)) state_.list()->size = 0;
    return result;
  }

 private:
  // Same also means that the two are containers, whose items have been queued.
  Comparison begin(Value left, Value right) {
    if (left.isContainer() && left.is(right)) return Comparison::Same;
    if (wantsOrder_ && !(left.isList() && right.isList())) return orderOfAtoms(left, right);
    if (!left.isContainer()) return isEqual(heap_.budget(), left, right) ? Comparison::Same : Comparison::Different;
    if (!wantsOrder_ && (typeOf(left) != typeOf(right) || left.as<Sized>()->size != right.as<Sized>()->size)) {
      return Comparison::Different;
    }
    if (!state_.isList()) state_ = makeList(heap_, 0);
    if (state_.list()->size == kMaxDataDepth * kLevelSize) raiseTooDeep();
    pushAll(heap_, *state_.list(), std::array{left, right, Value::fromIndex(0)});
    return Comparison::Same;
  }

  Comparison orderOfAtoms(Value left, Value right) {
    if (left.isString() && right.isString()) return fromOrdering(compare(heap_.budget(), left, right));
    const std::partial_ordering order = left.number() <=> right.number();  // What is no number reads as NaN.
    if (order == std::partial_ordering::unordered) raiseUnordered(left, right);
    return fromOrdering(order);
  }

  Comparison advance() {
    List& levels = *state_.list();
    Value* const level = &levels.items[levels.size - kLevelSize];
    const Value left = level[0];
    const Value right = level[1];
    const uint32_t place = level[2].index();
    if (place == (left.isList() ? std::min(left.list()->size, right.list()->size) : left.mesh()->used)) {
      levels.size -= kLevelSize;
      return fromOrdering(left.as<Sized>()->size <=> right.as<Sized>()->size);
    }
    if (!heap_.budget().hasFuel()) return Comparison::Unfinished;
    heap_.budget().burn();
    level[2] = Value::fromIndex(place + 1);
    if (left.isList()) return begin(left.list()->items[place], right.list()->items[place]);
    const auto [key, value] = left.mesh()->entries[place];
    if (key.isAbsent()) return Comparison::Same;
    const Mesh::Entry* other = find(heap_.budget(), *right.mesh(), *key.string());
    return other ? begin(value, other->value) : Comparison::Different;
  }

  Heap& heap_;
  Value& state_;
  bool wantsOrder_;
};

}  // namespace

bool isUnderWay(Value state) { return state.isList() && state.list()->size > 0; }

Comparison compareContents(Heap& heap, Value left, Value right, Value& state) {
  return Comparer(heap, state, false).run(left, right);
}

Comparison compareInOrder(Heap& heap, Value left, Value right, Value& state) {
  return Comparer(heap, state, true).run(left, right);
}

}  // namespace myxo
