// The methods of sets.
#include "myxo/python/builtins/row.h"
#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/sets.h"

namespace myxo::python {
namespace {

Set receiverOf(const Call& call) { return {call.heap, call[0]}; }

template <void (Set::*kChange)(Value), bool kIsInPlace>
Value changedByEach(const Call& call) {
  Set set = kIsInPlace ? receiverOf(call) : Set::of(call.heap, call[0]);
  for (const Value items : call.from(1)) (set.*kChange)(items);
  return kIsInPlace ? Value() : set;
}

template <Set (Set::*kCombine)(Value) const, bool kIsInPlace>
Value narrowedByEach(const Call& call) {
  Value result = call.has(1) ? call[0] : Set::of(call.heap, call[0]);
  for (const Value items : call.from(1)) result = (Set(call.heap, result).*kCombine)(items);
  if (kIsInPlace) receiverOf(call).become({call.heap, result});
  return kIsInPlace ? Value() : result;
}

Value removeItem(const Call& call) {
  if (!receiverOf(call).discard(call[1])) failMissingKey(call.heap, call[1]);
  return {};
}

Value popAny(const Call& call) {
  const Value item = receiverOf(call).pop();
  if (item.isAbsent()) failMissingKey(call.heap, call.string("pop from an empty set"));
  return item;
}

constexpr std::array kSetRows{
    Row{"add", "item", [](const Call& call) { return receiverOf(call).add(call[1]), Value(); }},
    Row{"discard", "item", [](const Call& call) { return receiverOf(call).discard(call[1]), Value(); }},
    Row{"remove", "item", removeItem},
    Row{"pop", "", popAny},
    Row{"clear", "", [](const Call& call) { return receiverOf(call).become(Set(call.heap)), Value(); }},
    Row{"copy", "", changedByEach<&Set::addAll, false>},
    Row{"union", "* @", changedByEach<&Set::addAll, false>},
    Row{"update", "* @ >", changedByEach<&Set::addAll, true>},
    Row{"intersection", "* @", narrowedByEach<&Set::intersection, false>},
    Row{"intersection_update", "* @", narrowedByEach<&Set::intersection, true>},
    Row{"difference", "* @", narrowedByEach<&Set::difference, false>},
    Row{"difference_update", "* @ >", changedByEach<&Set::discardAll, true>},
    Row{"symmetric_difference_update", "items @", changedByEach<&Set::toggleAll, true>},
    inPython("symmetric_difference", "def symmetric_difference(own, items, /): return own ^ set(items)"),
    inPython("issubset", "def issubset(own, items, /): return own <= set(items)"),
    inPython("issuperset", "def issuperset(own, items, /): return all(item in own for item in items)"),
    inPython("isdisjoint", "def isdisjoint(own, items, /): return not any(item in own for item in items)"),
};

}  // namespace

constinit const Group kSetMethods{"set", kSetRows};

}  // namespace myxo::python
