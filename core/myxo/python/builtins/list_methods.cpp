// The methods of lists and tuples.
#include <algorithm>

#include "myxo/python/builtins/row.h"
#include "myxo/python/objects/comparison.h"
#include "myxo/python/objects/items.h"
#include "myxo/python/objects/iteration.h"

namespace myxo::python {
namespace {

Value placeOfItem(const Call& call) {
  const std::span<const Value> items = itemsOf(call[0]);
  const int64_t end = clampedPlace(call[3], std::ssize(items), std::ssize(items));
  for (int64_t place = clampedPlace(call[2], std::ssize(items), 0); place < end; ++place) {
    call.spend(1);
    if (areSame(call.heap, items[place], call[1])) return smallInt(place);
  }
  fail(Error::ValueError, {typeName(call[0]), ".", call.callee.name, "(x): x not in ", typeName(call[0])});
}

Value countOfItem(const Call& call) {
  call.spend(call[0].list()->size);
  return smallInt(
      std::ranges::count_if(itemsOf(call[0]), [&](Value item) { return areSame(call.heap, item, call[1]); }));
}

Value insert(const Call& call) {
  List& list = *call[0].list();
  const int64_t place = clampedPlace(makeInt(call.heap, intOf(call[1])), list.size, 0);
  if (place == 0) return unshift(call.heap, list, call[2]), Value();
  call.machine.budget.spendOnBytes((list.size - place) * sizeof(Value));
  push(call.heap, list, {});
  std::copy_backward(list.items + place, list.items + list.size - 1, list.items + list.size);
  list.items[place] = call[2];
  return {};
}

Value popItem(const Call& call) {
  List& list = *call[0].list();
  const int64_t index = intOf(call.orElse(1, smallInt(-1)));
  const int64_t place = index < 0 ? index + list.size : index;
  if (place < 0 || std::cmp_greater_equal(place, list.size))
    fail(Error::IndexError, {list.size == 0 ? "pop from empty list" : "pop index out of range"});
  return removeAt(call.heap, list, static_cast<uint32_t>(place));
}

Value reverse(const Call& call) {
  call.machine.budget.spendOnBytes(itemsOf(call[0]).size_bytes());
  std::ranges::reverse(itemsOf(call[0]));
  return {};
}

constexpr std::array kListRows{
    Row{"append", "item", [](const Call& call) { return push(call.heap, *call[0].list(), call[1]), Value(); }},
    Row{"extend", "items @ >", [](const Call& call) { return extend(call.heap, *call[0].list(), call[1]), Value(); }},
    Row{"insert", "place item", insert},
    Row{"pop", "place?", popItem},
    Row{"remove", "item", [](const Call& call) { return deleteItem(call.heap, call[0], placeOfItem(call)), Value(); }},
    Row{"clear", "", [](const Call& call) { return call[0].list()->size = 0, Value(); }},
    Row{"copy", "", [](const Call& call) -> Value { return makeList(call.heap, itemsOf(call[0])); }},
    Row{"reverse", "", reverse},
    Row{"index", "item start? end?", placeOfItem},
    Row{"count", "item", countOfItem},
    inPython("sort", R"(
def sort(items, /, *, key=None, reverse=False):
    _sort(items, items if key is None else [key(item) for item in items.copy()], reverse))"),
};

constexpr std::array kTupleRows{
    Row{"index", "item start? end?", placeOfItem},
    Row{"count", "item", countOfItem},
};

}  // namespace

constinit const Group kListMethods{"list", kListRows};
constinit const Group kTupleMethods{"tuple", kTupleRows};

}  // namespace myxo::python
