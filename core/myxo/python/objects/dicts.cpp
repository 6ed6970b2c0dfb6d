#include "myxo/python/objects/dicts.h"

#include <algorithm>
#include <utility>

#include "myxo/python/objects/comparison.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/python/objects/text.h"

namespace myxo::python {
namespace {

uint32_t slotHash(Heap& heap, Value key) {
  const int64_t hash = hashOf(heap.budget(), key);
  return key.isString() ? static_cast<uint32_t>(hash) : spread(hash);
}

uint32_t reservedIn(Mesh& dict) { return isA(&dict, Kind::DefaultDict) ? 1 : 0; }

void placeEntry(Heap& heap, Mesh& dict, Mesh::Entry entry) {
  if (isChained(dict) && !entry.key.isAbsent())
    chainLinks(dict)[dict.used] = std::exchange(chainHead(dict, slotHash(heap, entry.key)), dict.used);
  dict.entries[dict.used++] = entry;
}

// The old block goes to a mesh that nothing refers to, for the collector.
void repack(Heap& heap, Mesh& dict) {
  Mesh& packed = *makeMesh(heap, std::max<uint64_t>(4, uint64_t{dict.size} * 2 + reservedIn(dict)));
  for (uint32_t i = 0; i < dict.used; ++i) {
    if (i < reservedIn(dict) || !dict.entries[i].key.isAbsent()) placeEntry(heap, packed, dict.entries[i]);
  }
  packed.size = dict.size;
  swapContents(dict, packed);
}

}  // namespace

Value makeDict(Heap& heap, Kind kind, Value factory) {
  Mesh* dict = makeMesh(heap, kind == Kind::DefaultDict ? 4 : 0);
  dict->flavor = static_cast<uint8_t>(kind) - static_cast<uint8_t>(Kind::Dict);
  if (kind == Kind::DefaultDict) placeEntry(heap, *dict, {Value::absent(), factory});
  return dict;
}

void swapContents(Mesh& a, Mesh& b) {
  std::swap(a.entries, b.entries);
  std::swap(a.size, b.size);
  std::swap(a.used, b.used);
  std::swap(a.capacity, b.capacity);
}

Value copyOfDict(Heap& heap, Value dict) {
  const Value copy = makeDict(heap, kindOf(dict), factoryOf(dict));
  updateDict(heap, *copy.mesh(), dict);
  return copy;
}

Mesh::Entry* findEntry(Heap& heap, const Mesh& dict, Value key) {
  const uint32_t hash = slotHash(heap, key);
  const bool chained = isChained(dict);
  uint32_t tries = 0;
  for (uint32_t i = chained ? chainHead(dict, hash) : 0; i < dict.used; i = chained ? chainLinks(dict)[i] : i + 1) {
    const Value candidate = dict.entries[i].key;
    if (!candidate.isAbsent() && areSame(heap, candidate, key)) return &dict.entries[i];
    if (++tries == kLongestChain) raiseCollidingKeys();
  }
  return nullptr;
}

void setEntry(Heap& heap, Mesh& dict, Value key, Value value) {
  if (Mesh::Entry* entry = findEntry(heap, dict, key)) {
    entry->value = value;
    return;
  }
  if (dict.used == dict.capacity) repack(heap, dict);
  placeEntry(heap, dict, {key, value});
  ++dict.size;
}

// It allocates nothing, so the caller may still hold the value.
void removeEntry(Heap& heap, Mesh& dict, Mesh::Entry& entry) {
  if (isChained(dict)) {
    const auto index = static_cast<uint32_t>(&entry - dict.entries);
    uint32_t* link = &chainHead(dict, slotHash(heap, entry.key));
    while (*link != index) link = &chainLinks(dict)[*link];
    *link = chainLinks(dict)[index];
  }
  entry = {Value::absent(), Value()};
  --dict.size;
  while (dict.used > reservedIn(dict) && dict.entries[dict.used - 1].key.isAbsent()) --dict.used;
}

void updateDict(Heap& heap, Mesh& dict, Value source) {
  if (source.isMesh()) {
    heap.budget().spend(source.mesh()->used);
    for (const auto& [key, value] : source.mesh()->places()) {
      if (!key.isAbsent()) setEntry(heap, dict, key, value);
    }
    return;
  }
  uint32_t place = 0;
  for (Iteration pairs(heap, source); pairs.next(); ++place) {
    const std::span<const Value> pair = itemsOf(sequenceOf(heap, *pairs));
    if (pair.size() != 2)
      fail(Error::ValueError,
           {"dictionary update sequence element #", place, " has length ", pair.size(), "; 2 is required"});
    setEntry(heap, dict, pair[0], pair[1]);
  }
}

void failMissingKey(Heap& heap, Value key) {
  Fault fault = faultOf(Error::KeyError, {brief(heap, key)});
  fault.value = makeException(heap, Error::KeyError, {&key, 1});
  throw std::move(fault);
}

}  // namespace myxo::python
