// sorting.h: a stable merge sort, which is safe whatever the comparisons say, and changes nothing if one raises.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "myxo/python/objects/comparison.h"

namespace myxo::python {

// `keys` has one for each item, and may be `items` itself.
inline void sortByKeys(Heap& heap, std::span<Value> items, std::span<const Value> keys, bool isReversed) {
  struct Keyed {
    Value key;
    Value item;
  };
  // Nothing is less or more than a NaN, so the order would depend on CPython's very sequence of comparisons.
  if (keys.size() > 2 && std::ranges::any_of(keys, [](Value key) { return isFloat(key) && std::isnan(key.number()); }))
    failUnsupported("sorting with a `nan`", "leave it out with `math.isnan`");
  ScopedCharge room(heap);
  room.add(2 * sizeof(Keyed) * uint64_t{items.size()});
  std::vector<Keyed> from(items.size());
  std::vector<Keyed> to(items.size());
  for (size_t i = 0; i < items.size(); ++i) from[i] = {keys[i], items[i]};
  const auto precedes = [&](const Keyed& later, const Keyed& earlier) {
    heap.budget().spend(1);
    const Value a = isReversed ? earlier.key : later.key;
    const Value b = isReversed ? later.key : earlier.key;
    return isSmallInt(a) && isSmallInt(b) ? smallIntOf(a) < smallIntOf(b) : holds(heap, Relation::Less, a, b);
  };
  for (size_t width = 1; width < items.size(); width *= 2, from.swap(to)) {
    for (size_t start = 0; start < items.size(); start += 2 * width) {
      const Keyed* const middle = from.data() + std::min(start + width, items.size());
      const Keyed* const end = from.data() + std::min(start + 2 * width, items.size());
      std::merge(std::as_const(from).data() + start, middle, middle, end, &to[start], precedes);
    }
  }
  std::ranges::transform(from, items.begin(), &Keyed::item);
}

}  // namespace myxo::python
