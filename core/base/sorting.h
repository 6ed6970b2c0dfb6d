// sorting.h: sorting for code that seldom runs. Each use of std::sort adds 3 kB to the engine, and this a tenth of
// that.
#pragma once

#include <algorithm>
#include <functional>
#include <ranges>

namespace myxo {

template <std::ranges::random_access_range Items, typename Key = std::identity>
void sortBy(Items& items, Key key = {}) {
  std::ranges::make_heap(items, {}, key);
  std::ranges::sort_heap(items, {}, key);
}

}  // namespace myxo
