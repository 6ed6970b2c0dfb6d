// descent.h: one level of a recursive walk over data. It bounds the depth, marks its container as open so that the
// walk can know a cycle, and remembers the way down for error messages.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "myxo/vm/fault.h"
#include "myxo/vm/objects.h"

namespace myxo {

class Descent {
 public:
  Descent(Value container, const Descent* outer)
      : container_(*container.as<Object>()), outer_(outer), depth_(outer ? outer->depth_ + 1 : 1) {
    if (depth_ > kMaxDataDepth) raiseTooDeep();
    container_.isOpen = true;
  }
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() { container_.isOpen = false; }

  // The index or key of the item that the walk is at.
  void moveTo(Value position) { position_ = position; }

  // Such as `[0]["name"]`.
  [[nodiscard]] std::string path() const;

 private:
  Object& container_;
  const Descent* outer_;
  uint32_t depth_;
  Value position_;
};

// Tasks and JSON refuse NaN and the infinities.
enum class Numbers : uint8_t { Any, FiniteOnly };

// Whether a value may leave the run, leaving aside what it holds.
inline bool isPlainData(Value value, Numbers numbers) {
  if (value.isNumber()) return numbers == Numbers::Any || std::isfinite(value.number());
  return value.isContainer() ? !value.as<Object>()->isOpen : value.isPrimitive();
}

// `whole` names what was being sent, such as "argument 1 of `notify`".
[[noreturn]] void raiseNotData(Value value, const Descent* where, std::string_view whole);

}  // namespace myxo
