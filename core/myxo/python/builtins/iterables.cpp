// The builtin functions that go through an iterable. Most may call back or resume a generator, and so are in Python.
#include <algorithm>
#include <cmath>

#include "myxo/python/builtins/row.h"
#include "myxo/python/objects/comparison.h"
#include "myxo/python/objects/items.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/python/objects/operators.h"

namespace myxo::python {
namespace {

bool isIterator(Value value) { return isA(value, Kind::Iterator) || isA(value, Kind::Generator); }

Value iterator(const Call& call) {
  if (call.has(1)) failUnsupported("`iter` with a sentinel", "use a `while` loop");
  if (isIterator(call[0])) return call[0];
  const Value cursor = makeRecord(call.heap, Kind::Iterator, {call[0], {}, {}});
  beginCursor(cursor.list()->items);
  return cursor;
}

template <Relation kBeats>
Value extreme(const Call& call) {
  if (call.keywords || call.arguments.empty() || isUnfinished(call[0])) return Value::absent();
  const auto better = [&](Value best, Value item) {
    return best.isAbsent() || holds(call.heap, kBeats, item, best) ? item : best;
  };
  Value best = Value::absent();
  if (call.has(1)) {
    call.spend(call.arguments.size() / 4);
    for (const Value item : call.arguments) best = better(best, item);
    return best;
  }
  for (Iteration items(call.heap, call[0]); items.next();) best = better(best, *items);
  if (best.isAbsent()) fail(Error::ValueError, {call.callee.name, "() iterable argument is empty"});
  return best;
}

// Floats are added with Neumaier's compensation, as Python's have been since 3.12. `sum` is the total and its error.
void accumulate(Heap& heap, std::span<Value> sum, Value item) {
  const Value before = sum[0];
  sum[0] = operate(heap, Operator::Add, before, item);
  if (!isFloat(before)) return;
  const double a = before.number();
  const double b = realOf(item);
  const double total = sum[0].number();
  sum[1] = Value::fromUntrusted(sum[1].number() + (std::fabs(a) >= std::fabs(b) ? (a - total) + b : (b - total) + a));
}

Value totalOf(std::span<const Value> sum) {
  return sum[1].number() != 0 && std::isfinite(sum[1].number())
             ? Value::fromUntrusted(sum[0].number() + sum[1].number())
             : sum[0];
}

Value sumOfNumbers(const Call& call) {
  if (call.keywords || call.arguments.size() != 1 || isUnfinished(call[0])) return Value::absent();
  std::array sum{smallInt(0), Value(0.0)};
  for (Iteration items(call.heap, call[0]); items.next();) accumulate(call.heap, sum, *items);
  return totalOf(sum);
}

Value reversed(const Call& call) {
  const Kind kind = kindOf(call[0]);
  if (kind == Kind::List) return Value::absent();
  if (!isIterable(call[0]) || kind == Kind::Set || isIterator(call[0]))
    fail(Error::TypeError, {"'", typeName(call[0]), "' object is not reversible"});
  const Value backward = getSlice(call.heap, kind == Kind::Range ? call[0] : sequenceOf(call.heap, call[0]),
                                  std::array{Value(), Value(), smallInt(-1)});
  return iterator({call.machine, call.heap, call.callee, {&backward, 1}, nullptr});
}

constexpr std::array kIterationRows{
    Row{"iter", "items sentinel?", iterator},
    Row{"_is_iterator", "x", [](const Call& call) { return Value::fromBool(isIterator(call[0])); }},
    inPython("next", R"(
def next(iterator, default=_first, /):
    if not _is_iterator(iterator): raise TypeError(f"'{_name_of(type(iterator))}' object is not an iterator")
    for item in iterator: return item
    if default is _first: raise StopIteration
    return default)"),
    Row{"min", "* ; **", extreme<Relation::Less>, R"(
def min(first, /, *rest, key=None, default=_first): return _extreme("min", first, rest, key, default))"},
    Row{"max", "* ; **", extreme<Relation::Greater>, R"(
def max(first, /, *rest, key=None, default=_first): return _extreme("max", first, rest, key, default))"},
    inPython("_extreme", R"(
def _extreme(name, first, rest, key, default):
    if rest and default is not _first: raise TypeError(f"Cannot specify a default for {name}() with multiple positional arguments")
    best, best_rank, wants_least = default, _first, name == "min"
    for item in (first, *rest) if rest else first:
        rank = item if key is None else key(item)
        if best_rank is _first or (rank < best_rank if wants_least else rank > best_rank): best, best_rank = item, rank
    if best is _first: raise ValueError(f"{name}() iterable argument is empty")
    return best)"),
    Row{"sum", "* ; **", sumOfNumbers, R"(
def sum(items, /, start=0):
    if type(start) is str: raise TypeError("sum() can't sum strings [use ''.join(seq) instead]")
    total = [start, 0.0]
    for item in items: _accumulate(total, item)
    return _total_of(total))"},
    Row{"_accumulate", "sum item",
        [](const Call& call) { return accumulate(call.heap, itemsOf(call[0]), call[1]), Value(); }},
    Row{"_total_of", "sum", [](const Call& call) { return totalOf(itemsOf(call[0])); }},
    inPython("any", R"(
def any(items, /):
    for item in items:
        if item: return True
    return False)"),
    inPython("all", R"(
def all(items, /):
    for item in items:
        if not item: return False
    return True)"),
    inPython("sorted", R"(
def sorted(items, /, *, key=None, reverse=False):
    items = list(items)
    return _sort(items, items if key is None else [key(item) for item in items], reverse))"),
    Row{"reversed", "items", reversed, R"(
def reversed(items):
    def reversed(place):
        while 0 <= place < len(items):
            yield items[place]
            place -= 1
    return reversed(len(items) - 1))"},
    inPython("enumerate", R"(
def enumerate(iterable, start=0):
    def enumerate(items, place):
        for item in items:
            yield place, item
            place += 1
    return enumerate(_iterable(iterable), _index(start)))"),
    inPython("zip", R"(
def zip(*iterables, strict=False):
    def zip(iterators):
        while iterators:
            row = []
            for iterator in iterators:
                for item in iterator:
                    row.append(item)
                    break
                else:
                    if strict: _require_even(iterators, len(row))
                    return
            yield tuple(row)
    return zip([iter(each) for each in iterables]))"),
    inPython("_require_even", R"(
def _require_even(iterators, ended):
    def fail(place, how): raise ValueError(f"zip() argument {place + 1} is {how} than argument" + (f"s 1-{place}" if place > 1 else " 1"))
    if ended: fail(ended, "shorter")
    for place in range(1, len(iterators)):
        for item in iterators[place]: fail(place, "longer"))"),
    inPython("map", R"(
def map(function, items, /, *others):
    return (function(*row) for row in zip(items, *others)) if others else (function(item) for item in items))"),
    inPython("filter", R"(
def filter(function, items, /): return (item for item in items if (item if function is None else function(item))))"),
};

}  // namespace

constinit const Group kIterationFunctions{"", kIterationRows};

}  // namespace myxo::python
