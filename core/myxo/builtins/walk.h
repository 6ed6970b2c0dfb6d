// walk.h: what the stepped builtins that walk a list, a mesh, a string or a channel have in common.
#pragma once

#include <optional>

#include "myxo/bytecode/builtin.h"
#include "myxo/object/lists.h"
#include "myxo/vm/channels.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/operators.h"

namespace myxo {

// The registers that these builtins share, after up to three arguments.
enum : uint8_t { kItems, kSecond, kThird, kSource, kPlace, kItem, kResult, kItemComparison };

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

  // Ends the walk at r[kItem], and gives that item's place.
  Value stop() {
    if (!r_[kSource].isList()) return 0.0;
    endWalk(*r_[kSource].list());
    return Value::fromCount(r_[kPlace].index() - 1);
  }

  Next callOnNext() {
    if (const std::optional<Next> end = advance()) return *end;
    r_[kCallee] = r_[kSecond];
    r_[kCallee + 1] = r_[kItem];
    return Next::CallWithOne;
  }

  // Gives each of the remaining items to `visit`, at a step each. That returns how the turn ends, if it does; after
  // Again it is given the same item once more.
  template <typename Visitor>
  Next forEach(Visitor visit) {
    while (true) {
      if (r_[kItem].isAbsent()) {
        const bool isAtEnd = r_[kSource].isList() && r_[kPlace].index() == knownSize();
        if (!machine_.budget.hasFuel() && !isAtEnd) return Next::Again;
        if (const std::optional<Next> end = advance()) return *end;
        machine_.budget.burn();
      }
      if (const std::optional<Next> end = visit(r_[kItem])) return *end;
      r_[kItem] = Value::absent();
    }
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

// What a callback gave. One with no `report` always gives `void`, which is a mistake unless it is called for its
// effects.
inline Value resultOf(Value callback, Value result, bool mayBeForEffects = false) {
  if (!result.isVoid() || !callback.isClosure()) return result;
  const Prototype& agent = *callback.closure()->function->prototype;
  if (agent.hasReport || (mayBeForEffects && !agent.endsInValue)) return result;
  raise("missing-report", "the result of this agent is needed, but it has no `report`",
        "write `agent(x) { report ... }`");
}

inline constexpr Parameter kWalked{"items", kSequence | kMesh | kChannel};

// `min` and `max` of a list, by a key if there is one.
Next leastOfList(Machine& machine, Value* r);
Next greatestOfList(Machine& machine, Value* r);

}  // namespace myxo
