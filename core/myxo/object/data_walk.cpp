#include "myxo/object/data_walk.h"

#include <algorithm>

#include "base/text.h"
#include "myxo/object/describe.h"

namespace myxo {

void DataWalk::enter(Value container) {
  if (levels_.size() == kMaxDataDepth) raiseTooDeep();
  levels_.push_back({container});
  container.as<Object>()->isOpen = true;
}

DataWalk::Item DataWalk::next() {
  auto& [container, place] = levels_.back();
  const bool isFirst = place == 0;
  if (container.isList()) {
    return {place < container.list()->size ? container.list()->items[place++] : Value::absent(), nullptr, isFirst};
  }
  while (place < container.mesh()->used) {
    const auto& [key, value] = container.mesh()->entries[place++];
    if (!key.isAbsent()) return {value, key.string(), isFirst};
  }
  return {Value::absent()};
}

Value DataWalk::leave() {
  const Value container = levels_.back().container;
  levels_.pop_back();
  container.as<Object>()->isOpen = false;
  return container;
}

std::string DataWalk::path() const {
  constexpr size_t kLevelsShown = 8;
  const size_t first = levels_.size() - std::min(levels_.size(), kLevelsShown);
  std::string path = first > 0 ? "..." : "";
  for (const auto& [container, nextPlace] : std::span(levels_).subspan(first)) {
    const Value position =
        container.isList() ? Value::fromCount(nextPlace - 1) : container.mesh()->entries[nextPlace - 1].key;
    path += concat({"[", preview(position), "]"});
  }
  return path;
}

void raiseNotData(Value value, const DataWalk& walk, std::string_view whole) {
  const std::string what = value.isContainer() ? "a cycle" : describe(value);
  raise("not-data",
        walk.isInside() ? concat({whole, " holds ", what, " at ", walk.path()}) : concat({whole, " is ", what}),
        value.isNumber() ? "only a finite number can go there"
                         : "only data can cross: numbers, strings, `live`, `dead`, `void`, and lists and meshes of "
                           "these with no cycle");
}

}  // namespace myxo
