#include "myxo/python/objects/items.h"

#include <algorithm>
#include <tuple>

#include "base/utf8.h"
#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/python/objects/sets.h"

namespace myxo::python {
namespace {

bool isSequence(Value value) { return isListOrTuple(value) || value.isString() || isA(value, Kind::Range); }

int64_t sizeOfSequence(Value subject) {
  if (!isSequence(subject))
    fail(subject.isMesh() ? Error::KeyError : Error::TypeError,
         {"'", typeName(subject), "' object is not subscriptable"});
  if (lengthOf(subject) > INT64_MAX) failOverflow();
  return static_cast<int64_t>(lengthOf(subject));
}

uint64_t placeOfItem(Value subject, Value index, std::string_view doing = "") {
  const int64_t size = sizeOfSequence(subject);
  if (!isInt(index) && subject.isString())
    fail(Error::TypeError, {"string indices must be integers, not '", typeName(index), "'"});
  if (!isInt(index))
    fail(Error::TypeError, {typeName(subject), " indices must be integers or slices, not ", typeName(index)});
  const int64_t place = intOf(index) < 0 ? intOf(index) + size : intOf(index);
  if (place >= 0 && place < size) return place;
  fail(Error::IndexError, {subject.isString() ? "string" : typeName(subject),
                           isA(subject, Kind::Range) ? " object" : doing, " index out of range"});
}

List& requireList(Value subject, std::string_view doing) {
  if (!isA(subject, Kind::List))
    fail(Error::TypeError, {"'", typeName(subject), "' object does not support item ", doing});
  return *subject.list();
}

int64_t boundOf(Value index) {
  if (!isInt(index)) fail(Error::TypeError, {"slice indices must be integers or None or have an __index__ method"});
  return intOf(index);
}

struct Slice {
  Slice(std::span<const Value> bounds, int64_t size)
      : step(bounds[kStep].isVoid() ? 1 : std::max(boundOf(bounds[kStep]), -INT64_MAX)) {
    if (step == 0) fail(Error::ValueError, {"slice step cannot be zero"});
    const int64_t least = step > 0 ? 0 : -1;
    const auto place = [&](Value bound, bool isLow) {
      if (bound.isVoid()) return isLow ? least : size + least;
      return std::clamp(boundOf(bound) < 0 ? boundOf(bound) + size : boundOf(bound), least, size + least);
    };
    start = place(bounds[kStart], step > 0);
    stop = place(bounds[kStop], step < 0);
    if (step > 0 ? start < stop : start > stop) count = (std::abs(stop - start) - 1) / std::abs(step) + 1;
  }

  [[nodiscard]] uint32_t operator[](int64_t index) const { return static_cast<uint32_t>(start + index * step); }

  int64_t step;
  int64_t start = 0;
  int64_t stop = 0;
  int64_t count = 0;
};

// For the usual factories, which need no call.
Value emptyValueOf(Heap& heap, Value factory) {
  const Entity* type = entityOf(factory);
  switch (type ? type->instances : Kind::None) {
    case Kind::Int: return smallInt(0);
    case Kind::Float: return 0.0;
    case Kind::List: return makeList(heap, 0);
    case Kind::Set: return Set(heap);
    default: return Value::absent();
  }
}

Value missingItem(Heap& heap, Value dict, Value key) {
  if (isA(dict, Kind::Counter)) return smallInt(0);
  if (isA(dict, Kind::Dict) || field(factoryOf(dict), 0).isVoid()) failMissingKey(heap, key);
  const Value made = emptyValueOf(heap, field(factoryOf(dict), 0));
  if (!made.isAbsent()) setEntry(heap, *dict.mesh(), key, made);
  return made;
}

}  // namespace

int64_t clampedPlace(Value index, int64_t size, int64_t ifNone) {
  if (index.isVoid() || index.isAbsent()) return ifNone;
  return std::clamp<int64_t>(boundOf(index) < 0 ? boundOf(index) + size : boundOf(index), 0, size);
}

Value getItem(Heap& heap, Value subject, Value key) {
  if (subject.isMesh()) {
    const Mesh::Entry* entry = findEntry(heap, *subject.mesh(), key);
    return entry ? entry->value : missingItem(heap, subject, key);
  }
  if (kindOf(subject) == Kind::Type || isFromTyping(subject)) return subject;  // As in `list[int]`.
  const uint64_t place = placeOfItem(subject, key);
  if (subject.isString())
    return characterAtOffset(heap, *subject.string(), offsetOf(heap, *subject.string(), static_cast<uint32_t>(place)));
  return isListOrTuple(subject) ? itemsOf(subject)[place] : makeInt(heap, Range(subject).at(place));
}

void setItem(Heap& heap, Value subject, Value key, Value value) {
  if (subject.isMesh()) return setEntry(heap, *subject.mesh(), key, value);
  const List& list = requireList(subject, "assignment");
  list.items[placeOfItem(subject, key, " assignment")] = value;
}

void deleteItem(Heap& heap, Value subject, Value key) {
  if (!subject.isMesh()) {
    List& list = requireList(subject, "deletion");
    removeAt(heap, list, static_cast<uint32_t>(placeOfItem(subject, key, " assignment")));
  } else if (Mesh::Entry* entry = findEntry(heap, *subject.mesh(), key)) {
    removeEntry(heap, *subject.mesh(), *entry);
  } else if (!isA(subject, Kind::Counter)) {
    failMissingKey(heap, key);
  }
}

Value getSlice(Heap& heap, Value subject, std::span<const Value> bounds) {
  const Slice slice(bounds, sizeOfSequence(subject));
  if (isA(subject, Kind::Range)) {
    const Range range(subject);
    const auto scaled = [&](int64_t base, int64_t count) {
      if (__builtin_mul_overflow(count, range.step, &count) || __builtin_add_overflow(base, count, &count))
        failOverflow();
      return makeInt(heap, count);
    };
    return makeRecord(heap, Kind::Range,
                      {scaled(range.start, slice.start), scaled(range.start, slice.stop), scaled(0, slice.step)});
  }
  if (!subject.isString()) {
    List* part = makeList(heap, slice.count);
    for (int64_t i = 0; i < slice.count; ++i) part->items[part->size++] = itemsOf(subject)[slice[i]];
    return asKind(kindOf(subject), part);
  }
  const String& text = *subject.string();
  if (slice.step == 1) return substring(heap, text, slice[0], slice[slice.count]);
  heap.budget().spend(slice.count / (text.isAscii() ? 16 : 1));
  TextBuilder part(heap);
  for (int64_t i = 0; i < slice.count; ++i)
    part.append(utf8::prefix(text.view().substr(offsetOf(heap, text, slice[i])), 1));
  return part.finish();
}

void setSlice(Heap& heap, Value subject, std::span<const Value> bounds, Value items) {
  List& list = requireList(subject, items.isAbsent() ? "deletion" : "assignment");
  const Slice slice(bounds, list.size);
  const std::span<const Value> given = items.isAbsent() ? std::span<Value>() : listOf(heap, items)->view();
  if (slice.step != 1 && !items.isAbsent() && std::ssize(given) != slice.count)
    fail(Error::ValueError,
         {"attempt to assign sequence of size ", given.size(), " to extended slice of size ", slice.count});
  const int64_t extra = std::ssize(given) - slice.count;
  if (extra > int64_t{list.capacity} - list.size) growBack(heap, list, extra);
  heap.budget().spendOnBytes(sizeof(Value) * (extra == 0 ? 0 : uint64_t{list.size}));
  if (extra > 0)
    std::copy_backward(list.items + slice[slice.count], list.items + list.size, list.items + list.size + extra);
  for (int64_t i = 0; i < std::max<int64_t>(slice.count, std::ssize(given)); ++i)
    list.items[slice[i]] = i < std::ssize(given) ? given[i] : Value::absent();
  if (extra < 0) std::ignore = std::ranges::remove_if(list.view(), &Value::isAbsent);
  list.size = static_cast<uint32_t>(list.size + extra);
}

}  // namespace myxo::python
