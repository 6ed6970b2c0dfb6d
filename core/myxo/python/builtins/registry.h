// registry.h: every builtin function, type, module and method, by name.
#pragma once

#include <optional>
#include <vector>

#include "myxo/python/builtins/row.h"

namespace myxo::python {

struct Builtin : Entity {
  Row row;
  const Builtin* module = nullptr;
  Kind receiver = Kind::None;  // For a method.
  // From `row.parameters`, with the receiver.
  uint32_t fewest = 0;
  uint32_t most = 0;
  std::vector<std::string_view>
      keywords;  // By position, and empty for one that has no name. Then those with no position.
  uint32_t positionCount = 0;
  bool takesAnyKeyword = false;
  bool drains = false;
  bool takesInTurn = false;
  bool isAttribute = false;

  // Itself, unless it is a constant.
  [[nodiscard]] Value value() const { return kind == Kind::Float ? Value::fromUntrusted(row.constant) : Value(this); }
  [[nodiscard]] bool isMethodOf(Kind other) const;
};

inline const Builtin* builtinIn(Value value) { return static_cast<const Builtin*>(entityOf(value)); }

// These give null if there is none.
const Builtin* functionNamed(std::string_view name);
const Builtin* moduleNamed(std::string_view name);

// The number that stands for the attribute's name, if anything has one so named.
std::optional<uint32_t> memberId(std::string_view name);
std::span<const Builtin* const> membersWithId(uint32_t id);
// Raises an AttributeError if `subject` lacks it.
const Builtin& memberOf(Value subject, uint32_t id);
// As a value, with a method bound to `subject`.
Value attributeOf(Machine& machine, Value subject, uint32_t id);

Value typeOfValue(Value value);
bool isInstance(Heap& heap, Value value, Value types, Depth depth = {});

// Those that a script can name.
std::vector<std::string_view> functionNames();

}  // namespace myxo::python
