#include "myxo/python/objects/comparison.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <compare>

#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/python/objects/sets.h"

namespace myxo::python {
namespace {

// Exact, even for an int that no float equals.
std::partial_ordering orderOfReals(Value a, Value b) {
  if (isInt(a) && isInt(b)) return intOf(a) <=> intOf(b);
  if (isInt(b)) return 0 <=> orderOfReals(b, a);  // NOLINT(modernize-use-nullptr): this reverses an ordering.
  const std::partial_ordering rough = realOf(a) <=> b.number();
  if (!isInt(a) || std::is_neq(rough)) return rough;
  return b.number() >= 0x1p63 ? std::partial_ordering::less : intOf(a) <=> static_cast<int64_t>(b.number());
}

bool isSetLike(Value value) { return isA(value, Kind::Set) || isA(value, Kind::Keys) || isA(value, Kind::Items); }

bool isWithin(Heap& heap, Value part, Value whole, Depth depth) {
  for (Iteration items(heap, part); items.next();) {
    if (!contains(heap, whole, *items, depth)) return false;
  }
  return true;
}

// Two Counters take a missing key for a count of 0.
bool hasEntriesOf(Heap& heap, Value dict, Value other, Depth depth) {
  const Value missing = isA(dict, Kind::Counter) && isA(other, Kind::Counter) ? smallInt(0) : Value::absent();
  heap.budget().spend(other.mesh()->used / 16);
  return std::ranges::all_of(other.mesh()->places(), [&](const Mesh::Entry& entry) {
    if (entry.key.isAbsent()) return true;
    heap.budget().spend(1);
    const Mesh::Entry* found = findEntry(heap, *dict.mesh(), entry.key);
    return (found || !missing.isAbsent()) && areSame(heap, found ? found->value : missing, entry.value, depth);
  });
}

size_t firstDifference(Heap& heap, std::span<const Value> a, std::span<const Value> b, Depth depth) {
  size_t place = 0;
  for (; place < a.size() && place < b.size() && areSame(heap, a[place], b[place], depth); ++place)
    heap.budget().spend(1);
  return place;
}

constexpr uint64_t kHashModulus = (uint64_t{1} << 61) - 1;

// `magnitude` times 2 to the `exponent`, modulo a prime of 61 bits, where doubling is a rotation.
int64_t hashOfNumber(bool isNegative, uint64_t magnitude, int exponent) {
  const int turn = (exponent % 61 + 61) % 61;
  magnitude %= kHashModulus;
  const auto hash = static_cast<int64_t>((magnitude << turn & kHashModulus) | magnitude >> (61 - turn));
  if (!isNegative) return hash;
  return hash == 1 ? -2 : -hash;
}

}  // namespace

bool isTrue(Value value) {
  refuseIfSealed(value);
  switch (kindOf(value)) {
    case Kind::Int: return intOf(value) != 0;
    case Kind::Range: return Range(value).size != 0;
    case Kind::Set:
    case Kind::Keys:
    case Kind::Values:
    case Kind::Items: return lengthOf(value) != 0;
    default: return isTruthy(value);
  }
}

bool areEqual(Heap& heap, Value a, Value b, Depth depth) {
  if (isReal(a) && isReal(b)) return std::is_eq(orderOfReals(a, b));
  refuseIfSealed(a);
  refuseIfSealed(b);
  if (a.is(b)) return true;
  if (a.isString() && b.isString()) {
    if (a.string()->size != b.string()->size) return false;
    heap.budget().spendOnBytes(a.string()->size);
    return a.string()->view() == b.string()->view();
  }
  if (isA(a, Kind::Counter) && isA(b, Kind::Counter))
    return hasEntriesOf(heap, a, b, depth.deeper()) && hasEntriesOf(heap, b, a, depth.deeper());
  if (a.isMesh() && b.isMesh()) return a.mesh()->size == b.mesh()->size && hasEntriesOf(heap, a, b, depth.deeper());
  if (isSetLike(a) && isSetLike(b)) return lengthOf(a) == lengthOf(b) && isWithin(heap, a, b, depth.deeper());
  if (kindOf(a) != kindOf(b)) return false;
  if (isA(a, Kind::Range)) {
    const Range x(a);
    const Range y(b);
    return x.size == y.size && (x.size == 0 || (x.start == y.start && (x.size == 1 || x.step == y.step)));
  }
  if (isA(a, Kind::Method)) return std::ranges::equal(itemsOf(a), itemsOf(b), &Value::is);
  return isListOrTuple(a) && a.list()->size == b.list()->size &&
         firstDifference(heap, itemsOf(a), itemsOf(b), depth.deeper()) == a.list()->size;
}

bool holds(Heap& heap, Relation relation, Value a, Value b, Depth depth) {
  const auto under = [&](std::partial_ordering order) {
    return std::array{std::is_lt(order), std::is_lteq(order), std::is_gt(order),
                      std::is_gteq(order)}[static_cast<size_t>(relation)];
  };
  if (isReal(a) && isReal(b)) return under(orderOfReals(a, b));
  if (a.isString() && b.isString()) {
    heap.budget().spendOnBytes(std::min(a.string()->size, b.string()->size));
    return under(a.string()->view() <=> b.string()->view());
  }
  if (isListOrTuple(a) && kindOf(a) == kindOf(b)) {
    const size_t place = firstDifference(heap, itemsOf(a), itemsOf(b), depth.deeper());
    if (place == a.list()->size || place == b.list()->size) return under(a.list()->size <=> b.list()->size);
    heap.budget().spend(1);
    return holds(heap, relation, itemsOf(a)[place], itemsOf(b)[place], depth.deeper());
  }
  if (isSetLike(a) && isSetLike(b)) {
    const bool isUpward = relation <= Relation::AtMost;
    return under(lengthOf(a) <=> lengthOf(b)) && isWithin(heap, isUpward ? a : b, isUpward ? b : a, depth.deeper());
  }
  if (isA(a, Kind::Counter) && isA(b, Kind::Counter))
    failUnsupported("ordering Counters", "write `not a - b` for `a <= b`");
  fail(Error::TypeError, {"'", std::array{"<", "<=", ">", ">="}[static_cast<size_t>(relation)],
                          "' not supported between instances of '", typeName(a), "' and '", typeName(b), "'"});
}

int64_t hashOf(Budget& budget, Value value, Depth depth) {
  switch (kindOf(value)) {
    case Kind::Str: budget.spendOnBytes(value.string()->size); return value.string()->hash();
    case Kind::Bool:
    case Kind::Int: {
      const auto bits = static_cast<uint64_t>(intOf(value));
      return hashOfNumber(intOf(value) < 0, intOf(value) < 0 ? -bits : bits, 0);
    }
    case Kind::Float: {
      if (!std::isfinite(value.number())) return value.number() < 0 ? -314159 : 314159;
      int exponent = 0;
      const double fraction = std::frexp(std::fabs(value.number()), &exponent);
      return hashOfNumber(value.number() < 0, static_cast<uint64_t>(fraction * 0x1p53), exponent - 53);
    }
    case Kind::Tuple: {
      // A round of xxHash for each item.
      constexpr uint64_t kSeed = 2870177450012600261;
      uint64_t hash = kSeed;
      budget.spend(value.list()->size);
      for (const Value item : itemsOf(value)) {
        hash =
            std::rotl(hash + static_cast<uint64_t>(hashOf(budget, item, depth.deeper())) * 14029467366897019727U, 31) *
            11400714785074694791U;
      }
      return static_cast<int64_t>(hash + (value.list()->size ^ kSeed ^ 3527539));
    }
    case Kind::None: return 0xFCA86420;
    case Kind::Range:
      return Range(value).size == 0 ? 0
                                    : spread(Range(value).start) ^ spread(Range(value).at(Range(value).size - 1)) * 3;
    case Kind::Generator:
    case Kind::Coroutine: return field(value, kSerial).index();
    case Kind::Task: return field(value, kClosure).closure()->serial;
    case Kind::Exception: {
      const std::span<const Value> given = itemsOf(field(value, kArguments));
      return given.empty() || given[0].isContainer() ? 0 : hashOf(budget, given[0], depth.deeper());
    }
    case Kind::Method:
    case Kind::Iterator:
    case Kind::Values: return 0;
    default: break;
  }
  if (value.isContainer() || isSealed(value)) fail(Error::TypeError, {"unhashable type: '", typeName(value), "'"});
  return value.isClosure() ? value.closure()->serial : hashBytes(value.native()->name);
}

}  // namespace myxo::python
