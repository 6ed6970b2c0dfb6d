#include "myxo/vm/descent.h"

#include "base/text.h"
#include "myxo/vm/print.h"

namespace myxo {

std::string Descent::path() const {
  constexpr uint32_t kLevelsShown = 8;
  std::string path;
  const Descent* level = this;
  for (uint32_t i = 0; level && i < kLevelsShown; ++i, level = level->outer_) {
    path = concat({"[", preview(level->position_), "]", path});
  }
  return level ? concat({"...", path}) : path;
}

void raiseNotData(Value value, const Descent* where, std::string_view whole) {
  const std::string what = value.isContainer() ? "a cycle" : describe(value);
  raise("not-data", where ? concat({whole, " holds ", what, " at ", where->path()}) : concat({whole, " is ", what}),
        value.isNumber() ? "only a finite number can go there"
                         : "only data can cross: numbers, strings, `live`, `dead`, `void`, and lists and meshes of "
                           "these with no cycle");
}

}  // namespace myxo
