#include "myxo/python/objects/operators.h"

#include <algorithm>

#include "myxo/python/objects/comparison.h"
#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/formatting.h"
#include "myxo/python/objects/items.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/python/objects/sets.h"

namespace myxo::python {
namespace {

bool isRepeatable(Value value) { return value.isString() || isListOrTuple(value); }

Value concatenated(Heap& heap, Value a, Value b, bool isInPlace) {
  if (isInPlace && isA(a, Kind::List)) return extend(heap, *a.list(), b), a;
  if (kindOf(a) != kindOf(b))
    fail(Error::TypeError, {"can only concatenate ", typeName(a), " (not \"", typeName(b), "\") to ", typeName(a)});
  if (a.isString()) return append(heap, *a.string(), b.string()->view(), b.string()->length);
  List* both = makeList(heap, uint64_t{a.list()->size} + b.list()->size);
  pushAll(heap, *both, itemsOf(a));
  pushAll(heap, *both, itemsOf(b));
  return asKind(kindOf(a), both);
}

Value repeated(Heap& heap, Value sequence, Value times, bool isInPlace) {
  if (!isInt(times)) fail(Error::TypeError, {"can't multiply sequence by non-int of type '", typeName(times), "'"});
  const uint32_t size = sequence.as<Sized>()->size;
  // Beyond this it fails on size anyway.
  const uint64_t count = size == 0 ? 0 : std::clamp<int64_t>(intOf(times), 0, Heap::kLargestBlock + 1);
  if (sequence.isString()) {
    char* bytes = nullptr;
    const String* result = makeBlankString(heap, size * count, sequence.string()->length * count, bytes);
    for (uint64_t i = 0; i < count; ++i) bytes += sequence.string()->view().copy(bytes, size);
    return result;
  }
  List* result = makeList(heap, std::min(size * count, Heap::kLargestBlock));
  for (uint64_t i = 0; i < count; ++i) pushAll(heap, *result, itemsOf(sequence));
  if (!isInPlace || !isA(sequence, Kind::List)) return asKind(kindOf(sequence), result);
  setSlice(heap, sequence, std::array<Value, 3>{}, result);
  return sequence;
}

bool isViewOfSet(Value value) { return isA(value, Kind::Keys) || isA(value, Kind::Items); }

Value combinedSets(Heap& heap, Operator op, Value a, Value b, bool isInPlace) {
  Set left = isA(a, Kind::Set) ? Set(heap, a) : Set::of(heap, a);
  Set result = [&] {
    if (op == Operator::And) return left.intersection(b);
    if (isInPlace || !isA(a, Kind::Set)) return left;
    if (op == Operator::Subtract) return left.difference(b);
    return Set::of(heap, op == Operator::Xor ? b : a);
  }();
  if (op == Operator::And && isInPlace) return left.become(result), left;
  const bool isLeft = Value(result).is(left);
  if (op == Operator::Subtract && isLeft) result.discardAll(b);
  if (op == Operator::Or) result.addAll(b);
  if (op == Operator::Xor) result.toggleAll(isLeft ? b : a);
  return result;
}

// Only counts above 0 are kept.
Value combinedCounters(Heap& heap, Operator op, Value a, Value b, bool isInPlace) {
  const Value result = makeDict(heap, Kind::Counter);
  for (const Value side : {a, b}) {
    for (Iteration keys(heap, side); keys.next();) {
      const Value x = getItem(heap, a, *keys);
      const Value y = getItem(heap, b, *keys);
      const auto chosen = [&] { return holds(heap, Relation::Less, x, y) == (op == Operator::And) ? x : y; };
      const Value count = op < Operator::And ? operate(heap, op, x, y) : chosen();
      if (holds(heap, Relation::Greater, count, smallInt(0))) setEntry(heap, *result.mesh(), *keys, count);
    }
  }
  if (!isInPlace) return result;
  swapContents(*a.mesh(), *result.mesh());
  return a;
}

}  // namespace

Value operate(Heap& heap, Operator op, Value a, Value b, bool isInPlace) {
  if (isReal(a) && isReal(b)) {
    if (const Value result = operateOnReals(heap, op, a, b); !result.isAbsent()) return result;
  }
  if (op == Operator::Add && isRepeatable(a)) return concatenated(heap, a, b, isInPlace);
  if (op == Operator::Multiply && isRepeatable(a)) return repeated(heap, a, b, isInPlace);
  if (op == Operator::Multiply && isRepeatable(b)) return repeated(heap, b, a, false);
  if (op == Operator::Modulo && a.isString()) return interpolate(heap, a.string()->view(), b);
  const bool isForSets = op == Operator::Subtract || (op >= Operator::And && op <= Operator::Xor);
  if (isForSets && ((isA(a, Kind::Set) && isA(b, Kind::Set)) || isViewOfSet(a) || isViewOfSet(b)))
    return combinedSets(heap, op, a, b, isInPlace && !isViewOfSet(b));
  if (isA(a, Kind::Counter) && isA(b, Kind::Counter) && (op == Operator::Add || (isForSets && op != Operator::Xor)))
    return combinedCounters(heap, op, a, b, isInPlace);
  if (op == Operator::Or && a.isMesh() && (b.isMesh() || isInPlace)) {
    const Value model = isA(a, Kind::DefaultDict) || !isA(b, Kind::DefaultDict) ? a : b;
    const Value merged =
        isInPlace ? a
                  : makeDict(heap, isA(model, Kind::DefaultDict) ? Kind::DefaultDict : Kind::Dict, factoryOf(model));
    if (!isInPlace) updateDict(heap, *merged.mesh(), a);
    updateDict(heap, *merged.mesh(), b);
    return merged;
  }
  if (op == Operator::Or && (isFromTyping(a) || isFromTyping(b))) return isFromTyping(a) ? a : b;
  if (op == Operator::Or && (kindOf(a) == Kind::Type || kindOf(b) == Kind::Type))
    failUnsupported("a union of types, outside an annotation or `isinstance`,", "write a tuple: `(int, float)`");
  const std::string_view otherName = op == Operator::Power ? " or pow()" : "";
  fail(Error::TypeError, {"unsupported operand type(s) for ", kOperatorMarks[static_cast<size_t>(op)],
                          isInPlace ? "=" : otherName, ": '", typeName(a), "' and '", typeName(b), "'"});
}

Value operate(Heap& heap, char op, Value operand) {
  if (isInt(operand) && op == '~') return makeInt(heap, ~intOf(operand));
  if (isFloat(operand) && op != '~') return Value::fromUntrusted(op == '-' ? -operand.number() : operand.number());
  if (isInt(operand) || (isA(operand, Kind::Counter) && op != '~'))
    return operate(heap, op == '-' ? Operator::Subtract : Operator::Add,
                   isInt(operand) ? smallInt(0) : makeDict(heap, Kind::Counter), operand);
  fail(Error::TypeError, {"bad operand type for unary ", std::string_view(&op, 1), ": '", typeName(operand), "'"});
}

}  // namespace myxo::python
