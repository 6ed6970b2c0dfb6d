// The methods of dicts, and the module `collections`.
#include "myxo/python/builtins/row.h"
#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/items.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/python/objects/operators.h"

namespace myxo::python {
namespace {

template <Kind kKind>
Value viewOf(const Call& call) {
  return makeRecord(call.heap, kKind, {call[0]});
}

template <bool kSets>
Value valueOrDefault(const Call& call) {
  if (const Mesh::Entry* entry = findEntry(call.heap, *call[0].mesh(), call[1])) return entry->value;
  if (kSets) setEntry(call.heap, *call[0].mesh(), call[1], call.orElse(2, {}));
  return call.orElse(2, {});
}

Value popKey(const Call& call) {
  Mesh::Entry* entry = call[0].mesh()->size == 0 ? nullptr : findEntry(call.heap, *call[0].mesh(), call[1]);
  if (!entry && !call.has(2)) failMissingKey(call.heap, call[1]);
  if (!entry) return call[2];
  const Value value = entry->value;
  removeEntry(call.heap, *call[0].mesh(), *entry);
  return value;
}

Value popLast(const Call& call) {
  Mesh& dict = *call[0].mesh();
  if (dict.size == 0) failMissingKey(call.heap, call.string("popitem(): dictionary is empty"));
  Mesh::Entry& last = dict.places().back();
  const Value pair = makeRecord(call.heap, Kind::Tuple, {last.key, last.value});
  removeEntry(call.heap, dict, last);
  return pair;
}

Value update(const Call& call) {
  if (call.has(1)) updateDict(call.heap, *call[0].mesh(), call[1]);
  if (call.keywords) updateDict(call.heap, *call[0].mesh(), call.keywords);
  return {};
}

Value clear(const Call& call) {
  swapContents(*call[0].mesh(), *makeDict(call.heap, kindOf(call[0]), factoryOf(call[0])).mesh());
  return {};
}

constexpr std::array kDictRows{
    Row{"get", "key default?", valueOrDefault<false>},
    Row{"setdefault", "key default?", valueOrDefault<true>},
    Row{"keys", "", viewOf<Kind::Keys>},
    Row{"values", "", viewOf<Kind::Values>},
    Row{"items", "", viewOf<Kind::Items>},
    Row{"pop", "key default?", popKey},
    Row{"popitem", "", popLast},
    Row{"update", "items? ; ** @ >", update},
    Row{"clear", "", clear},
    Row{"copy", "", [](const Call& call) { return copyOfDict(call.heap, call[0]); }},
    inPython("fromkeys", "def fromkeys(_, keys, value=None, /): return {key: value for key in keys}"),
};

Value tally(const Call& call, Value counter, Value given, Operator op) {
  for (const Value source : {given, call.keywords ? Value(call.keywords) : Value()}) {
    if (source.isAbsent() || source.isVoid()) continue;
    const bool isCopy = op == Operator::Add && counter.mesh()->size == 0;
    for (Iteration keys(call.heap, source); keys.next();) {
      const Value amount = source.isMesh() ? getItem(call.heap, source, *keys) : smallInt(1);
      if (amount.isAbsent()) failUnsupported("this defaultdict as counts", "pass `dict(...)` of it");
      setEntry(call.heap, *counter.mesh(), *keys,
               source.isMesh() && isCopy ? amount : operate(call.heap, op, getItem(call.heap, counter, *keys), amount));
    }
  }
  return counter;
}

constexpr std::array kCounterRows{
    Row{"update", "items? ; ** @ >",
        [](const Call& call) { return tally(call, call[0], call[1], Operator::Add), Value(); }},
    Row{"subtract", "items? ; ** @ >",
        [](const Call& call) { return tally(call, call[0], call[1], Operator::Subtract), Value(); }},
    inPython("total", "def total(counts): return sum(counts.values())"),
    inPython("elements", "def elements(counts): return (key for key, count in counts.items() for _ in range(count))"),
    inPython("most_common", R"(
def most_common(counts, n=None):
    ranked = _sort(list(counts.items()), list(counts.values()), True)
    return ranked if n is None else ranked[:max(n, 0)])"),
};

constexpr std::array kCollectionsRows{
    Row{"Counter", "items? ; ** @",
        [](const Call& call) { return tally(call, makeDict(call.heap, Kind::Counter), call[0], Operator::Add); }},
    // The machine calls `fill` for a missing key, and then tries again.
    inPython("defaultdict", R"(
def defaultdict(factory=None, items=(), /, **named):
    if factory is not None and not callable(factory): raise TypeError("first argument must be callable or None")
    def fill(made, key): made[key] = factory()
    made = _with_factory((factory, fill))
    made.update(items, **named)
    return made)"),
    Row{"_with_factory", "factory", [](const Call& call) { return makeDict(call.heap, Kind::DefaultDict, call[0]); }},
};

}  // namespace

constinit const Group kDictMethods{"dict", kDictRows};
constinit const Group kCounterMethods{"Counter", kCounterRows};
constinit const Group kCollectionsModule{"collections", kCollectionsRows};

}  // namespace myxo::python
