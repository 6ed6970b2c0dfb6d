// What the compiler calls for the forms that have no instruction of their own.
#include "myxo/python/builtins/registry.h"
#include "myxo/python/objects/comparison.h"
#include "myxo/python/objects/data.h"
#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/items.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/python/objects/operators.h"
#include "myxo/python/objects/sets.h"
#include "myxo/python/objects/sorting.h"
#include "myxo/python/objects/text.h"

namespace myxo::python {
namespace {

// Gives exactly `count` items. The one at `starred`, unless that is -1, is a list of the spare ones.
Value unpack(const Call& call) {
  if (isUnfinished(call[0])) return Value::absent();
  const int64_t count = intOf(call[1]);
  const int64_t starred = intOf(call[2]);
  if (!isIterable(call[0])) fail(Error::TypeError, {"cannot unpack non-iterable ", typeName(call[0]), " object"});
  List* items = makeList(call.heap, count);
  for (Iteration each(call.heap, call[0]); each.next(); push(call.heap, *items, *each)) {
    if (starred < 0 && std::cmp_equal(items->size, count))
      fail(Error::ValueError, {"too many values to unpack (expected ", count, ")"});
  }
  const int64_t needed = count - (starred < 0 ? 0 : 1);
  if (std::cmp_less(items->size, needed))
    fail(Error::ValueError, {"not enough values to unpack (expected ", starred < 0 ? "" : "at least ", needed, ", got ",
                             items->size, ")"});
  if (starred < 0) return items;
  const std::array bounds{call[2], smallInt(starred + items->size - needed), Value()};
  setSlice(call.heap, items, bounds, makeRecord(call.heap, Kind::List, {getSlice(call.heap, items, bounds)}));
  return items;
}

template <bool kAreKeywords>
Value spreadInto(const Call& call) {
  if (!call[1].isMesh()) fail(Error::TypeError, {"'", typeName(call[1]), "' object is not a mapping"});
  for (Iteration keys(call.heap, call[1]); kAreKeywords && keys.next();) {
    if (!(*keys).isString()) fail(Error::TypeError, {"keywords must be strings"});
    if (contains(call.heap, call[0], *keys))
      fail(Error::TypeError, {"got multiple values for keyword argument ", brief(call.heap, *keys)});
  }
  updateDict(call.heap, *call[0].mesh(), call[1]);
  return {};
}

Value joinPieces(const Call& call) {
  TextBuilder text(call.heap);
  for (const Value piece : call.arguments) text.append(call.textOf(piece));
  return text.finish();
}

Value isCaughtBy(const Call& call) {
  for (const Value type : isA(call[1], Kind::Tuple) ? itemsOf(call[1]) : call.from(1)) {
    if (kindOf(type) != Kind::Type || entityOf(type)->instances != Kind::Exception)
      fail(Error::TypeError, {"catching classes that do not inherit from BaseException is not allowed"});
  }
  return Value::fromBool(isInstance(call.heap, call[0], call[1]));
}

Value raiseException(const Call& call) {
  const Entity* type = entityOf(call[0]);
  const Value exception =
      type && type->instances == Kind::Exception ? makeException(call.heap, type->error, {}) : call[0];
  if (!isA(exception, Kind::Exception)) fail(Error::TypeError, {"exceptions must derive from BaseException"});
  const Value origin = field(exception, kOrigin);
  Fault fault = origin.isVoid() ? faultOf(errorOf(exception), {strOf(call.heap, exception)->view()})
                                : origin.as<CaughtFault>()->fault;
  call.machine.budget.spendOnBytes(fault.message.size());
  if (origin.isVoid()) {
    fault.kind = FaultKind::Fail;
    fault.code = "fail";
  }
  fault.value = exception;
  throw std::move(fault);
}

Value sortInPlace(const Call& call) {
  if (call[0].list()->size != call[1].list()->size) fail(Error::ValueError, {"list modified during sort"});
  sortByKeys(call.heap, itemsOf(call[0]), itemsOf(call[1]), isTrue(call[2]));
  return call[0];
}

Value requireIterable(const Call& call) {
  const Iteration check(call.heap, call[0]);
  return call[0];
}

Value nameOfType(const Call& call) {
  if (kindOf(call[0]) != Kind::Type) failUnsupported("`__name__` of anything but a type", "keep the name in a string");
  return call.string(entityOf(call[0])->name);
}

constexpr std::array kIntrinsicRows{
    Row{"_slice", "x start stop step", [](const Call& call) { return getSlice(call.heap, call[0], call.from(1)); }},
    Row{"_set_slice", "x start stop step items? @",
        [](const Call& call) { return setSlice(call.heap, call[0], call.from(1), call[4]), Value(); }},
    Row{"_delete_item", "x key", [](const Call& call) { return deleteItem(call.heap, call[0], call[1]), Value(); }},
    Row{"_unary", "x op", [](const Call& call) { return operate(call.heap, call.text(1)[0], call[0]); }},
    Row{"_attribute", "x id",
        [](const Call& call) { return attributeOf(call.machine, call[0], static_cast<uint32_t>(intOf(call[1]))); }},
    Row{"_unpack", "items count starred", unpack, R"(
def _unpack(items, count, starred):
    taken = []
    for item in items:
        taken += (item,)
        if starred < 0 and len(taken) > count: break
    return _unpack_list(taken, count, starred))"},
    Row{"_unpack_list", "items count starred", unpack},
    // Each name from `typing` is this. A subscript of it, or a union with it, is itself.
    Row{"_typing", "* ; **", [](const Call&) -> Value { failTyping(); }},
    Row{"_cast", "type value", [](const Call& call) { return call[1]; }},
    Row{"_instance_type", "x", [](const Call& call) { return call[0].isVoid() ? typeOfValue(call[0]) : call[0]; }},
    Row{"_extend", "list items @",
        [](const Call& call) { return extend(call.heap, *call[0].list(), call[1]), Value(); }},
    Row{"_add", "set item", [](const Call& call) { return Set(call.heap, call[0]).add(call[1]), Value(); }},
    Row{"_spread_entries", "dict other", spreadInto<false>},
    Row{"_spread_keywords", "dict other", spreadInto<true>},
    Row{"_join", "*", joinPieces},
    Row{"_is_caught_by", "exception types", isCaughtBy},
    Row{"_raise", "exception", raiseException},
    Row{"_sort", "list keys reverse", sortInPlace},
    Row{"_iterable", "x", requireIterable},
    Row{"_index", "x", [](const Call& call) { return makeInt(call.heap, intOf(call[0])); }},
    Row{"_name_of", "type", nameOfType},
    Row{"_overflow", "", [](const Call&) -> Value { failOverflow(); }},
    // No script can reach it, so the builtins also use it for an argument that was left out.
    Row{"_first", "a b", [](const Call& call) { return call[0]; }},
    Row{"_to_data", "x", [](const Call& call) { return toData(call.heap, call[0]); }},
    Row{"_from_data", "x", [](const Call& call) { return fromData(call.heap, call[0]); }},
};

}  // namespace

constinit const Group kIntrinsics{"", kIntrinsicRows};

}  // namespace myxo::python
