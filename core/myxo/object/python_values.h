// python_values.h: how Python's values lie in a Value. It has just what the fast path needs; the rest is in python/.
//
// None, bools, strings, floats and functions are Myxo's own values. A small int has bits of its own. A dict is a Mesh
// whose keys may be any value, and everything else is a List; an object's `flavor` says which kind it is.
#pragma once

#include <bit>
#include <cstdint>

#include "base/hash.h"
#include "myxo/object/objects.h"

namespace myxo::python {

// clang-format off
enum class Kind : uint8_t {
  // Each of these is a List.
  List, Tuple, Set, Range, LargeInt, Keys, Values, Items, Iterator, Generator, Coroutine, Task, Method, Exception,
  // Each of these is a Mesh.
  Dict, Counter, DefaultDict,
  None, Bool, Int, Float, Str, Sealed, Function, Builtin, Type, Module,
};
// clang-format on

// A small int is a signalling NaN, which arithmetic never makes. So to the collector it is a number, and a sum of
// doubles that isn't NaN proves that both were floats.
inline constexpr uint64_t kIntZero = 0xFFF6'0000'0000'0000;
inline constexpr int64_t kSmallIntLimit = int64_t{1} << 49;

constexpr bool isSmallInt(Value value) { return value.bits() >> 50 == kIntZero >> 50; }
constexpr bool fitsSmallInt(int64_t number) { return number >= -kSmallIntLimit && number < kSmallIntLimit; }
constexpr int64_t smallIntOf(Value value) { return static_cast<int64_t>(value.bits() - kIntZero); }
constexpr Value smallInt(int64_t number) { return std::bit_cast<Value>(kIntZero + static_cast<uint64_t>(number)); }
constexpr bool isFloat(Value value) { return value.isNumber() && !isSmallInt(value); }

// Of a value that is a List or a Mesh.
inline Kind kindOfContainer(Value value) {
  return static_cast<Kind>(value.as<Object>()->flavor + (value.isMesh() ? static_cast<uint8_t>(Kind::Dict) : 0));
}
inline bool isA(Value value, Kind kind) { return value.isContainer() && kindOfContainer(value) == kind; }
inline bool isListOrTuple(Value value) {
  return value.isList() && value.list()->flavor <= static_cast<uint8_t>(Kind::Tuple);
}

// Where a key with this Python hash goes in a dict, unless it is a string, which goes where it does in a mesh.
constexpr uint32_t spread(int64_t hash) { return finishHash(mixHash(1, static_cast<uint64_t>(hash))); }

}  // namespace myxo::python
