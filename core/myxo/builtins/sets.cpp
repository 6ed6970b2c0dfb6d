// The builtins that ask about a collection as a whole, or pair its items up.
#include <algorithm>
#include <array>
#include <bit>

#include "base/hash.h"
#include "base/number_text.h"
#include "base/text.h"
#include "myxo/builtins/walk.h"
#include "myxo/object/meshes.h"
#include "myxo/vm/comparison.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

// Values that are the `same` have one hash. It looks only so far into a container, so a cycle is no trouble, and it
// takes a few milliseconds at most however much the parts share.
constexpr uint32_t kHashedDepth = 3;
uint64_t hashOfContents(Budget& budget, Value value, uint32_t depth = kHashedDepth) {
  constexpr uint32_t kMostItems = 32;
  constexpr size_t kBytesAtEachEnd = 64;
  uint64_t hash = mixHash(1, static_cast<uint64_t>(typeOf(value)));
  budget.spend(1);
  if (value.isNumber())
    return mixHash(hash, std::isnan(value.number()) ? 1 : std::bit_cast<uint64_t>(value.number() + 0.0));
  if (value.isString()) {
    const std::string_view text = value.string()->view();
    if (depth < kHashedDepth && text.size() > 2 * kBytesAtEachEnd) {
      const uint64_t ends =
          mixHash(hashBytes(text.substr(0, kBytesAtEachEnd)), hashBytes(text.substr(text.size() - kBytesAtEachEnd)));
      return mixHash(ends, text.size());
    }
    budget.spendOnBytes(text.size());
    return mixHash(hash, hashBytes(text));
  }
  if (!value.isContainer()) return hash;
  const uint32_t size = value.as<Sized>()->size;
  hash = mixHash(hash, size);
  if (depth == 0) return hash;
  if (value.isList()) {
    for (const Value item : value.list()->view().first(std::min(size, kMostItems)))
      hash = mixHash(hash, hashOfContents(budget, item, depth - 1));
  } else if (size <= kMostItems) {
    // A sum, since the order of keys doesn't count.
    forEachEntry(*value.mesh(), [&](const String& key, Value item) {
      hash += mixHash(hashOfContents(budget, &key, depth - 1), hashOfContents(budget, item, depth - 1));
    });
  }
  return hash;
}

List& bucketOf(Heap& heap, Mesh& buckets, Value item) {
  const NumberText key(finishHash(hashOfContents(heap.budget(), item)));
  if (const Mesh::Entry* entry = find(heap.budget(), buckets, key.view())) return *entry->value.list();
  List* bucket = makeList(heap, 1);
  set(heap, buckets, key.view(), bucket);
  return *bucket;
}

// r[kSecond] has the kept items by hash. r[kThird] is the current item's bucket, and r[kRival] its place in that.
Next uniqueItems(Machine& machine, Value* r) {
  constexpr uint32_t kRival = kItemComparison + 1;
  Heap& heap = machine.heap;
  Walk walk(machine, r);
  if (walk.isNew()) {
    r[kResult] = makeList(heap, 0);
    r[kSecond] = makeMesh(heap, 0);
  }
  return walk.forEach([&](Value item) -> std::optional<Next> {
    if (r[kThird].isAbsent()) {
      r[kThird] = &bucketOf(heap, *r[kSecond].mesh(), item);
      r[kRival] = Value::fromIndex(0);
    }
    List& bucket = *r[kThird].list();
    Comparison found = Comparison::Different;
    for (; found == Comparison::Different && r[kRival].index() < bucket.size;
         r[kRival] = Value::fromIndex(r[kRival].index() + 1)) {
      found = compareContents(heap, item, bucket.items[r[kRival].index()], r[kItemComparison]);
      if (found == Comparison::Unfinished) return Next::Again;
      machine.budget.spend(1);
    }
    if (found == Comparison::Different) {
      push(heap, bucket, item);
      push(heap, *r[kResult].list(), item);
    }
    r[kThird] = Value::absent();
    return std::nullopt;
  });
}

// `any` stops at the first item that is live, and `all` at the first that is dead.
template <bool kStopsAt>
Next quantify(Machine& machine, Value* r) {
  Walk walk(machine, r);
  r[kResult] = Value::fromBool(!kStopsAt);
  const auto decide = [&](Value verdict) -> std::optional<Next> {
    if (testTruth(verdict) != kStopsAt) return std::nullopt;
    walk.stop();
    r[kCallee] = Value::fromBool(kStopsAt);
    return Next::Done;
  };
  if (r[kSecond].isAbsent()) return walk.forEach(decide);
  if (walk.hasAnswer() && decide(resultOf(r[kSecond], r[kCallee]))) return Next::Done;
  return walk.callOnNext();
}

Next enumerateItems(Machine& machine, Value* r) {
  Walk walk(machine, r);
  if (walk.isNew()) r[kResult] = makeList(machine.heap, walk.knownSize());
  return walk.forEach([&](Value item) -> std::optional<Next> {
    const double place = r[kResult].list()->size + (r[kSecond].isAbsent() ? 0 : r[kSecond].number());
    push(machine.heap, *r[kResult].list(), makeList(machine.heap, std::array{Value::fromUntrusted(place), item}));
    return std::nullopt;
  });
}

Next zipItems(Machine& machine, Value* r) {
  const List& first = *r[kItems].list();
  const List& second = *r[kSecond].list();
  const uint32_t size = std::min(first.size, second.size);
  if (r[kResult].isAbsent()) r[kResult] = makeList(machine.heap, size);
  for (List& pairs = *r[kResult].list(); pairs.size < size;) {
    if (!machine.budget.hasFuel()) return Next::Again;
    machine.budget.burn();
    push(machine.heap, pairs, makeList(machine.heap, std::array{first.items[pairs.size], second.items[pairs.size]}));
  }
  r[kCallee] = r[kResult];
  return Next::Done;
}

void addToGroup(Heap& heap, Mesh& groups, Value key, Value item) {
  if (!key.isString() && !key.isNumber() && !key.isBool()) {
    raise("argument-type",
          concat({"`group_by` needs a string, a number or a bool as each key, but got ", describe(key)}),
          "every item must have the key; for a default write `agent(row) { report row.kind or \"other\" }`");
  }
  const String& name = *toText(heap, key);
  if (const Mesh::Entry* entry = find(heap.budget(), groups, name)) return push(heap, *entry->value.list(), item);
  add(heap, groups, name, makeList(heap, std::array{item}));
}

Next groupItems(Machine& machine, Value* r) {
  Walk walk(machine, r);
  if (walk.isNew()) r[kResult] = makeMesh(machine.heap, 0);
  Mesh& groups = *r[kResult].mesh();
  if (r[kSecond].isString()) {
    return walk.forEach([&](Value item) -> std::optional<Next> {
      addToGroup(machine.heap, groups, getIndex(machine.heap, item, r[kSecond]), item);
      return std::nullopt;
    });
  }
  if (walk.hasAnswer()) addToGroup(machine.heap, groups, resultOf(r[kSecond], r[kCallee]), r[kItem]);
  return walk.callOnNext();
}

constexpr Parameter kOptionalTest{"test", kAgent, Presence::Optional};

constexpr std::array kSetRows{
    Builtin{.name = "unique",
            .parameters = {kWalked},
            .summary = "A list of the items without duplicates: the first of each that is the `same`.",
            .example = "unique([2, 1, 2])",
            .exampleResult = "[2, 1]",
            .step = uniqueItems,
            .yieldsToTools = true},
    Builtin{.name = "any",
            .parameters = {kWalked, kOptionalTest},
            .summary = "Whether at least one item is live, or passes the test.",
            .example = "any([0, 3])",
            .exampleResult = "live",
            .step = quantify<true>,
            .yieldsToTools = true},
    Builtin{.name = "all",
            .parameters = {kWalked, kOptionalTest},
            .summary = "Whether every item is live, or passes the test.",
            .example = "all([0, 3])",
            .exampleResult = "dead",
            .step = quantify<false>,
            .yieldsToTools = true},
    Builtin{.name = "group_by",
            .parameters = {kWalked, {"key", kString | kAgent}},
            .summary = "A mesh of lists: the items under what the agent gives for each, or under that key of each.",
            .example = R"(group_by(["to", "be", "a"], len))",
            .exampleResult = R"({2: ["to", "be"], 1: ["a"]})",
            .step = groupItems,
            .yieldsToTools = true},
    Builtin{.name = "zip",
            .parameters = {{"a", kList}, {"b", kList}},
            .summary = "Pairs of the items at each place of two lists, as many as the shorter has.",
            .example = "zip([1, 2], [3, 4])",
            .exampleResult = "[[1, 3], [2, 4]]",
            .step = zipItems,
            .yieldsToTools = true},
    Builtin{.name = "enumerate",
            .parameters = {kWalked, {"start", kNumber, Presence::Optional}},
            .summary = "Pairs of each item's position, from 0 or from `start`, and the item.",
            .example = "enumerate([7, 9])",
            .exampleResult = "[[0, 7], [1, 9]]",
            .step = enumerateItems,
            .yieldsToTools = true},
};

}  // namespace

constinit const BuiltinGroup kSetBuiltins{"Whole collections", kSetRows};

}  // namespace myxo
