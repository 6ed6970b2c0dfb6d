#include "myxo/object/meshes.h"

#include <algorithm>
#include <bit>

#include "myxo/object/fault.h"
#include "myxo/object/lists.h"
#include "myxo/object/strings.h"

namespace myxo {
namespace {

void place(Mesh& mesh, Mesh::Entry entry) {
  if (isChained(mesh)) {
    uint32_t& head = chainHead(mesh, entry.key.string()->hash());
    chainLinks(mesh)[mesh.used] = head;
    head = mesh.used;
  }
  mesh.entries[mesh.used++] = entry;
}

// Moves the entries to a block with room for `wanted`, leaving the removed ones behind.
void rebuild(Heap& heap, Mesh& mesh, uint64_t wanted) {
  const uint64_t capacity = wanted > Mesh::kLargestScanned ? std::bit_ceil(wanted) : wanted;
  auto* const entries = static_cast<Mesh::Entry*>(heap.allocate(Mesh::blockBytes(capacity)));
  const std::span<Mesh::Entry> old = mesh.places();
  const uint64_t oldBytes = Mesh::blockBytes(mesh.capacity);
  mesh.entries = entries;
  mesh.capacity = static_cast<uint32_t>(capacity);
  mesh.used = 0;
  if (isChained(mesh)) std::fill_n(chainHeads(mesh), mesh.capacity, kNoEntry);
  for (const Mesh::Entry& entry : old) {
    if (!entry.key.isAbsent()) place(mesh, entry);
  }
  if (oldBytes > 0) heap.release(old.data(), oldBytes);
}

Mesh::Entry* scan(const Mesh& mesh, std::string_view key) {
  for (Mesh::Entry& entry : mesh.places()) {
    if (!entry.key.isAbsent() && entry.key.string()->view() == key) return &entry;
  }
  return nullptr;
}

Mesh::Entry* followChain(const Mesh& mesh, std::string_view key, uint32_t hash) {
  uint32_t length = 0;
  for (uint32_t i = chainHead(mesh, hash); i != kNoEntry; i = chainLinks(mesh)[i]) {
    const String& candidate = *mesh.entries[i].key.string();
    if (candidate.knownHash == hash && candidate.view() == key) return &mesh.entries[i];
    if (++length == kLongestChain) raiseCollidingKeys();
  }
  return nullptr;
}

}  // namespace

void raiseCollidingKeys() {
  raise(FaultKind::Limit, "colliding-keys", "too many keys of this mesh have the same hash",
        "such keys come about only by design");
}

Mesh* makeMesh(Heap& heap, uint64_t capacity) {
  auto* mesh = heap.make<Mesh>();
  if (capacity > 0) rebuild(heap, *mesh, capacity);
  return mesh;
}

Mesh::Entry* find(Budget& budget, const Mesh& mesh, const String& key) {
  budget.spendOnBytes(key.size);
  if (isChained(mesh)) return followChain(mesh, key.view(), key.hash());
  for (Mesh::Entry& entry : mesh.places()) {
    if (entry.key.is(&key)) return &entry;
  }
  return scan(mesh, key.view());
}

Mesh::Entry* find(Budget& budget, const Mesh& mesh, std::string_view key) {
  budget.spendOnBytes(key.size());
  return isChained(mesh) ? followChain(mesh, key, hashOfKey(key)) : scan(mesh, key);
}

void add(Heap& heap, Mesh& mesh, const String& key, Value value) {
  if (mesh.used == mesh.capacity) rebuild(heap, mesh, std::max<uint64_t>(4, uint64_t{mesh.size} * 2));
  place(mesh, {&key, value});
  ++mesh.size;
}

void set(Heap& heap, Mesh& mesh, const String& key, Value value) {
  if (Mesh::Entry* entry = find(heap.budget(), mesh, key)) {
    entry->value = value;
  } else {
    add(heap, mesh, key, value);
  }
}

void set(Heap& heap, Mesh& mesh, std::string_view key, Value value) {
  if (Mesh::Entry* entry = find(heap.budget(), mesh, key)) {
    entry->value = value;
  } else {
    add(heap, mesh, *makeString(heap, key), value);
  }
}

void setAll(Heap& heap, Mesh& mesh, const Mesh& from) {
  heap.budget().spend(from.size);
  forEachEntry(from, [&](const String& key, Value value) { set(heap, mesh, key, value); });
}

void remove(Heap& heap, Mesh& mesh, Mesh::Entry& entry) {
  if (isChained(mesh)) {
    const auto index = static_cast<uint32_t>(&entry - mesh.entries);
    uint32_t* link = &chainHead(mesh, entry.key.string()->hash());
    while (*link != index) link = &chainLinks(mesh)[*link];
    *link = chainLinks(mesh)[index];
  }
  entry = {Value::absent(), Value()};
  --mesh.size;
  // Walking a mesh must take time in proportion to what it holds now.
  if (isChained(mesh) && mesh.size < mesh.used / 4) rebuild(heap, mesh, std::max<uint64_t>(4, uint64_t{mesh.size} * 2));
}

List* keysOf(Heap& heap, const Mesh& mesh) {
  List* keys = makeList(heap, mesh.size);
  forEachEntry(mesh, [&](const String& key, Value) { push(heap, *keys, &key); });
  return keys;
}

}  // namespace myxo
