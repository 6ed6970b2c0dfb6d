// data_walk.h: the lists and meshes that a depth-first walk is inside. It takes the place of recursion, so a walk can
// stop between any two items. It bounds the depth, and marks each container as open so that a cycle can be seen.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "myxo/object/fault.h"
#include "myxo/object/objects.h"

namespace myxo {

class DataWalk {
 public:
  struct Item {
    Value value;                  // Absent once the container has no more.
    const String* key = nullptr;  // Null in a list.
    bool isFirst = false;
  };

  DataWalk() = default;
  DataWalk(const DataWalk&) = delete;
  DataWalk& operator=(const DataWalk&) = delete;
  ~DataWalk() {
    while (isInside()) leave();
  }

  [[nodiscard]] bool isInside() const { return !levels_.empty(); }
  // The container must not change until it is left.
  void enter(Value container);
  // The next item of the innermost container.
  Item next();
  // Gives the container that it leaves.
  Value leave();
  // The way to the latest item, such as `[0]["name"]`.
  [[nodiscard]] std::string path() const;

 private:
  struct Level {
    Value container;
    uint32_t nextPlace = 0;
  };

  std::vector<Level> levels_;
};

// Tasks and JSON refuse NaN and the infinities.
enum class Numbers : uint8_t { Any, FiniteOnly };

// Whether a value may leave the run, leaving aside what it holds.
inline bool isPlainData(Value value, Numbers numbers) {
  if (value.isNumber()) return numbers == Numbers::Any || std::isfinite(value.number());
  return value.isContainer() ? !value.as<Object>()->isOpen : value.isPrimitive();
}

// `whole` names what was being sent, such as "argument 1 of `notify`".
[[noreturn]] void raiseNotData(Value value, const DataWalk& walk, std::string_view whole);

}  // namespace myxo
