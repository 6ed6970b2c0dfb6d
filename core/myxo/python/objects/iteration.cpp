#include "myxo/python/objects/iteration.h"

#include <algorithm>

#include "myxo/python/objects/comparison.h"
#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/sets.h"

namespace myxo::python {
namespace {

bool isView(Kind kind) { return kind == Kind::Keys || kind == Kind::Values || kind == Kind::Items; }

constexpr int kSizeBits = 28;

// Its size, and above that for a dict a figure that changes when one key is put in place of another.
int64_t stampOf(Value walked) {
  const Value whole = isView(kindOf(walked)) ? field(walked, 0) : walked;
  const int64_t layout = whole.isMesh() ? (whole.mesh()->used + whole.mesh()->capacity) % (1U << 20) : 0;
  return layout << kSizeBits | static_cast<int64_t>(lengthOf(walked));
}

// Moves the cursor past the next slot that `isFull`, and gives that slot.
template <typename Slot, typename Predicate>
const Slot* nextFull(Heap& heap, Value* cursor, std::span<Slot> slots, Predicate isFull) {
  const int64_t change = stampOf(cursor[0]) ^ smallIntOf(cursor[2]);
  // What CPython does then depends on the room in its own table.
  if (change != 0 && change % (1 << kSizeBits) == 0)
    failUnsupported("replacing a dict's keys while looping over it", "loop over `list(...)` of it");
  if (change != 0)
    fail(Error::RuntimeError, {isA(cursor[0], Kind::Set) ? "Set" : "dictionary", " changed size during iteration"});
  const std::span<Slot> rest = slots.subspan(std::min<size_t>(smallIntOf(cursor[1]), slots.size()));
  const auto found = std::ranges::find_if(rest, isFull);
  heap.budget().spend((found - rest.begin()) / 16);
  if (found == rest.end()) return nullptr;
  cursor[1] = smallInt(&*found - slots.data() + 1);
  return &*found;
}

Value nextOfDict(Heap& heap, Value* cursor, Kind kind) {
  const Mesh& dict = *(isView(kind) ? field(cursor[0], 0) : cursor[0]).mesh();
  const Mesh::Entry* entry =
      nextFull(heap, cursor, dict.places(), [](const Mesh::Entry& each) { return !each.key.isAbsent(); });
  if (!entry) return Value::absent();
  if (kind == Kind::Items) return makeRecord(heap, Kind::Tuple, {entry->key, entry->value});
  return kind == Kind::Values ? entry->value : entry->key;
}

bool isInRange(const Range& range, int64_t number) {
  const uint64_t distance = static_cast<uint64_t>(number) - static_cast<uint64_t>(range.start);
  const auto stride = static_cast<uint64_t>(range.step);
  const uint64_t index = range.step > 0 ? distance / stride : -distance / -stride;
  return index < range.size && range.at(index) == number;
}

}  // namespace

bool isIterable(Value value) { return value.isString() || value.isMesh() || kindOf(value) <= Kind::Generator; }

void beginCursor(Value* cursor) {
  const Value source = cursor[0];
  if (!isIterable(source)) fail(Error::TypeError, {"'", typeName(source), "' object is not iterable"});
  cursor[1] = smallInt(0);
  cursor[2] = Value();
  if (source.isMesh() || isA(source, Kind::Set) || isView(kindOf(source))) cursor[2] = smallInt(stampOf(source));
  if (!isA(source, Kind::Range) || !std::ranges::all_of(itemsOf(source), isSmallInt)) return;
  cursor[0] = field(source, kStop);
  cursor[1] = field(source, kStart);
  cursor[2] = field(source, kStep);
}

Value advanceCursor(Heap& heap, Value* cursor) {
  const Value source = cursor[0];
  const int64_t place = smallIntOf(cursor[1]);
  const auto give = [&](Value item, int64_t stride) {
    cursor[1] = fitsSmallInt(place + stride) ? smallInt(place + stride) : source;
    return item;
  };
  switch (const Kind kind = kindOf(source)) {
    case Kind::Int: {
      const int64_t step = smallIntOf(cursor[2]);
      const bool isBeforeEnd = step > 0 ? place < smallIntOf(source) : place > smallIntOf(source);
      return isBeforeEnd ? give(cursor[1], step) : Value::absent();
    }
    case Kind::Range:
      return std::cmp_less(place, Range(source).size) ? give(makeInt(heap, Range(source).at(place)), 1)
                                                      : Value::absent();
    case Kind::List:
    case Kind::Tuple:
      return std::cmp_less(place, source.list()->size) ? give(itemsOf(source)[place], 1) : Value::absent();
    case Kind::Str: {
      if (std::cmp_equal(place, source.string()->size)) return Value::absent();
      const String* character = characterAtOffset(heap, *source.string(), static_cast<uint32_t>(place));
      return give(character, character->size);
    }
    case Kind::Set: {
      const Value* slot = nextFull(heap, cursor, Set::slotsOf(source), Set::isItem);
      return slot ? *slot : Value::absent();
    }
    case Kind::Iterator: {
      const Value item = advanceCursor(heap, source.list()->items);
      // It stays spent, whatever becomes of what it walked.
      if (item.isAbsent()) std::ranges::fill(itemsOf(source), smallInt(0));
      return item;
    }
    case Kind::Generator: {
      if (isStarved(source))
        failUnsupported("a generator inside other data, at this place,", "put `list(...)` around it");
      const uint32_t taken = field(source, kTaken).index();
      if (taken == field(source, kItems).list()->size) return Value::absent();
      field(source, kTaken) = Value::fromIndex(taken + 1);
      return itemsOf(field(source, kItems))[taken];
    }
    default: return nextOfDict(heap, cursor, kind);
  }
}

Value takeWaiting(Heap& heap, Value generator) {
  const std::span<const Value> given = itemsOf(field(generator, kItems));
  const Value waiting = makeList(heap, given.subspan(field(generator, kTaken).index()));
  field(generator, kTaken) = Value::fromIndex(static_cast<uint32_t>(given.size()));
  return waiting;
}

void extend(Heap& heap, List& list, Value iterable) {
  if (isListOrTuple(iterable)) {
    const uint32_t count = iterable.list()->size;
    // First, because it may be the list itself.
    if (count > list.capacity - list.size) growBack(heap, list, count);
    heap.budget().spendOnBytes(uint64_t{count} * sizeof(Value));
    return pushAll(heap, list, itemsOf(iterable));
  }
  if (isA(iterable, Kind::Range) && Range(iterable).size > list.capacity - list.size)
    growBack(heap, list, std::min(Range(iterable).size, Heap::kLargestBlock));
  for (Iteration items(heap, iterable); items.next();) push(heap, list, *items);
}

List* listOf(Heap& heap, Value iterable) {
  List* list = makeList(heap, 0);
  extend(heap, *list, iterable);
  return list;
}

uint64_t lengthOf(Value value) {
  const Kind kind = kindOf(value);
  if (kind == Kind::Str) return value.string()->length;
  if (kind == Kind::Set) return Set::sizeOf(value);
  if (kind == Kind::Range) return Range(value).size;
  if (isView(kind)) return field(value, 0).mesh()->size;
  if (!value.isMesh() && !isListOrTuple(value))
    fail(Error::TypeError, {"object of type '", typeName(value), "' has no len()"});
  return value.as<Sized>()->size;
}

bool contains(Heap& heap, Value container, Value item, Depth depth) {
  const Kind kind = kindOf(container);
  if (container.isMesh() || kind == Kind::Keys)
    return findEntry(heap, *(container.isMesh() ? container : field(container, 0)).mesh(), item);
  if (kind == Kind::Set) return !isA(item, Kind::Set) && Set(heap, container).has(item);
  if (kind == Kind::Range && isInt(item)) return isInRange(Range(container), intOf(item));
  if (kind == Kind::Str) {
    if (!item.isString())
      fail(Error::TypeError, {"'in <string>' requires string as left operand, not ", typeName(item)});
    return search(heap.budget(), container.string()->view(), item.string()->view(), 0) != std::string_view::npos;
  }
  if (kind == Kind::Items) {
    if (!isA(item, Kind::Tuple) || item.list()->size != 2) return false;
    const Mesh::Entry* entry = findEntry(heap, *field(container, 0).mesh(), field(item, 0));
    return entry && areSame(heap, entry->value, field(item, 1), depth);
  }
  if (!isIterable(container))
    fail(Error::TypeError, {"argument of type '", typeName(container), "' is not a container or iterable"});
  for (Iteration items(heap, container); !isStarved(container) && items.next();) {
    if (areSame(heap, *items, item, depth)) return true;
  }
  return false;
}

}  // namespace myxo::python
