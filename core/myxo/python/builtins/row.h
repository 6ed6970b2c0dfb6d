// row.h: how a builtin of Python's is written down, and what its code is given.
#pragma once

#include <span>
#include <string_view>

#include "myxo/python/objects/values.h"
#include "myxo/vm/machine.h"

namespace myxo::python {

// A method's first argument is its receiver, which is known to be of its owner's kind.
struct Call {
  Machine& machine;
  Heap& heap;
  const Entity& callee;
  std::span<const Value> arguments;
  Mesh* keywords;  // Those that have no position. It may be null.

  // Absent if it was left out.
  Value operator[](size_t index) const { return index < arguments.size() ? arguments[index] : Value::absent(); }
  [[nodiscard]] bool has(size_t index) const { return !(*this)[index].isAbsent(); }
  [[nodiscard]] bool hasValue(size_t index) const { return has(index) && !arguments[index].isVoid(); }
  [[nodiscard]] Value orElse(size_t index, Value usual) const { return has(index) ? arguments[index] : usual; }
  [[nodiscard]] std::span<const Value> from(size_t index) const { return arguments.subspan(index); }
  // None if it was left out.
  [[nodiscard]] Value keyword(std::string_view name) const;
  // These raise a TypeError for anything but a string.
  [[nodiscard]] std::string_view text(size_t index) const { return textOf(arguments[index]); }
  [[nodiscard]] std::string_view textOf(Value value) const;
  [[nodiscard]] Value string(std::string_view text) const { return makeString(heap, text); }
  void spend(uint64_t steps) const { machine.budget.spend(steps); }
};

// A builtin that calls back is written in Python, as `source`, since no script state may sit on the C++ stack. It is
// compiled with a script that names it. If it has `call` too, that is tried first, and gives absent to decline.
//
// `parameters` is words: `x` is required, `x?` is optional, and `x=` may also be given by name. `*` takes any number.
// After `;` come those that only `Call::keyword` finds, and `**` takes any of those. With `@`, generators among the
// arguments are run to their ends first. With `>` too, a method is called with a lone generator's items one by one,
// since the generator may look at what the method changes. A lone `.` makes it an attribute, which is called as it is
// read.
struct Row {
  std::string_view name;  // Scripts can't use one that starts with `_`.
  std::string_view parameters;
  Value (*call)(const Call& call) = nullptr;
  std::string_view source;
  double constant = 0;  // If it has neither.
};

constexpr Row inPython(std::string_view name, std::string_view source) { return {name, "* ; **", nullptr, source}; }

struct Group {
  std::string_view owner;  // A type, a module, or empty.
  std::span<const Row> rows;
};

// NOLINTBEGIN(bugprone-dynamic-static-initializers): each is defined with a constant.
extern const Group kFunctions, kIterationFunctions, kNumberFunctions, kIntrinsics, kFiberIntrinsics;
extern const Group kStrMethods, kStrSearches, kListMethods, kTupleMethods, kDictMethods, kSetMethods, kCounterMethods;
extern const Group kIntMethods, kFloatMethods, kExceptionAttributes;
extern const Group kMathModule, kJsonModule, kCollectionsModule, kAsyncioModule;
// NOLINTEND(bugprone-dynamic-static-initializers)

}  // namespace myxo::python
