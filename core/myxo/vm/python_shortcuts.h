// python_shortcuts.h: as shortcuts.h, for Python's instructions. Those that give a value give absent when they can't.
#pragma once

#include <functional>
#include <utility>

#include "myxo/object/python_values.h"
#include "myxo/vm/shortcuts.h"

namespace myxo::python {

// NaN unless it is a float or a small int.
inline double quickFloat(Value value) {
  return isSmallInt(value) ? static_cast<double>(smallIntOf(value)) : value.number();
}

inline Value unlessNan(double result) { return result == result ? Value(result) : Value::absent(); }

template <typename Operation>
Value quickArithmetic(Value a, Value b, Operation operation) {
  if (!isSmallInt(a) || !isSmallInt(b)) return unlessNan(operation(quickFloat(a), quickFloat(b)));
  if constexpr (std::is_same_v<Operation, std::multiplies<>>) {
    if (!(std::fabs(quickFloat(a) * quickFloat(b)) < 0x1p62)) return Value::absent();
  }
  const int64_t result = operation(smallIntOf(a), smallIntOf(b));
  return fitsSmallInt(result) ? smallInt(result) : Value::absent();
}

inline Value quickQuotient(Value a, Value b) {
  return quickFloat(b) == 0 ? Value::absent() : unlessNan(quickFloat(a) / quickFloat(b));
}

// Where neither is negative, Python's `//` and `%` are C++'s.
template <typename Operation>
Value quickDivision(Value a, Value b, Operation operation) {
  if (!isSmallInt(a) || !isSmallInt(b) || smallIntOf(a) < 0 || smallIntOf(b) <= 0) return Value::absent();
  return smallInt(operation(smallIntOf(a), smallIntOf(b)));
}

enum class Truth : uint8_t { False, True, Unknown };

inline Truth quickTruth(Value value) {
  if (isSmallInt(value)) return Truth{smallIntOf(value) != 0};
  return value.isHandle() || (value.isList() && !isListOrTuple(value)) ? Truth::Unknown : Truth{isTruthy(value)};
}

// A sealed value may hold None.
inline Truth quickIdentity(Value a, Value b) {
  return a.isHandle() && b.isPrimitive() ? Truth::Unknown : Truth{a.is(b)};
}

template <typename Relation>
Truth quickComparison(Value a, Value b, Relation relation) {
  if (isSmallInt(a) && isSmallInt(b)) return Truth{relation(smallIntOf(a), smallIntOf(b))};
  if (!std::isunordered(quickFloat(a), quickFloat(b))) return Truth{relation(quickFloat(a), quickFloat(b))};
  if constexpr (std::is_same_v<Relation, std::equal_to<>>) {
    return isShortString(a) && b.isString() ? Truth{haveSameBytes(*a.string(), *b.string())} : Truth::Unknown;
  }
  const double order = quickOrder(a, b);
  return order == order ? Truth{relation(order, 0)} : Truth::Unknown;
}

// More than any size, unless it is an int from 0 up.
inline uint64_t quickIndex(Value value) { return value.bits() - kIntZero; }

// The entry of a dict for a small int, or for a short string that has been hashed.
inline Mesh::Entry* quickDictEntry(Value subject, Value key) {
  if (!subject.isMesh() || !(isSmallInt(key) || isShortString(key))) return nullptr;
  const Mesh& dict = *subject.mesh();
  const bool chained = isChained(dict);
  uint32_t at = !chained ? 0 : chainHead(dict, key.isString() ? key.string()->knownHash : spread(smallIntOf(key)));
  for (uint32_t tries = 0; at < dict.used && tries < Mesh::kLargestScanned; ++tries) {
    Mesh::Entry& entry = dict.entries[at];
    if (entry.key.is(key) ||
        (key.isString() && entry.key.isString() && haveSameBytes(*entry.key.string(), *key.string())))
      return &entry;
    at = chained ? chainLinks(dict)[at] : at + 1;
  }
  return nullptr;
}

inline Value quickItem(Value subject, Value key) {
  const uint64_t index = quickIndex(key);
  if (isListOrTuple(subject)) return index < subject.list()->size ? subject.list()->items[index] : Value::absent();
  if (isAsciiString(subject)) return index < subject.string()->size ? asciiCharacter(subject, index) : Value::absent();
  const Mesh::Entry* entry = quickDictEntry(subject, key);
  return entry ? entry->value : Value::absent();
}

inline Value quickLength(Value subject) {
  if (subject.isString()) return smallInt(subject.string()->length);
  return subject.isMesh() || isListOrTuple(subject) ? smallInt(subject.as<Sized>()->size) : Value::absent();
}

// `cursor` is three registers: see python/objects/iteration.h.
inline Truth quickNext(Value* cursor, Value& item) {
  const int64_t place = smallIntOf(cursor[1]);
  if (isSmallInt(cursor[0])) {
    const int64_t step = smallIntOf(cursor[2]);
    if (step > 0 ? place >= smallIntOf(cursor[0]) : place <= smallIntOf(cursor[0])) return Truth::False;
    item = cursor[1];
    cursor[1] = fitsSmallInt(place + step) ? smallInt(place + step) : cursor[0];
    return Truth::True;
  }
  if (!isListOrTuple(cursor[0]) && !isAsciiString(cursor[0])) return Truth::Unknown;
  if (std::cmp_greater_equal(place, cursor[0].as<Sized>()->size)) return Truth::False;
  item = cursor[0].isList() ? cursor[0].list()->items[place] : asciiCharacter(cursor[0], place);
  cursor[1] = smallInt(place + 1);
  return Truth::True;
}

}  // namespace myxo::python
