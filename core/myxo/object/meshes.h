// meshes.h: making, searching and changing meshes. Every operation takes constant time, amortized.
#pragma once

#include <cstdint>
#include <string_view>

#include "myxo/object/heap.h"

namespace myxo {

inline constexpr uint32_t kNoEntry = UINT32_MAX;

// Chance makes a chain this long in fewer than one mesh in 10^40. Keys chosen to collide could make every lookup
// linear, so they end the run.
inline constexpr uint32_t kLongestChain = 48;
[[noreturn]] void raiseCollidingKeys();

inline bool isChained(const Mesh& mesh) { return mesh.capacity > Mesh::kLargestScanned; }
inline uint32_t* chainHeads(const Mesh& mesh) { return reinterpret_cast<uint32_t*>(mesh.entries + mesh.capacity); }
inline uint32_t* chainLinks(const Mesh& mesh) { return chainHeads(mesh) + mesh.capacity; }
inline uint32_t& chainHead(const Mesh& mesh, uint32_t hash) { return chainHeads(mesh)[hash & (mesh.capacity - 1)]; }

Mesh* makeMesh(Heap& heap, uint64_t capacity);

// The entry for a key, or null. It is good until the mesh next changes.
Mesh::Entry* find(Budget& budget, const Mesh& mesh, const String& key);
Mesh::Entry* find(Budget& budget, const Mesh& mesh, std::string_view key);

// For a key that the mesh doesn't have.
void add(Heap& heap, Mesh& mesh, const String& key, Value value);
void set(Heap& heap, Mesh& mesh, const String& key, Value value);
void set(Heap& heap, Mesh& mesh, std::string_view key, Value value);
void setAll(Heap& heap, Mesh& mesh, const Mesh& from);
void remove(Heap& heap, Mesh& mesh, Mesh::Entry& entry);

List* keysOf(Heap& heap, const Mesh& mesh);

// Calls `visit(key, value)` for each entry, in order. It must not change the mesh.
template <typename Visitor>
void forEachEntry(const Mesh& mesh, Visitor visit) {
  for (const auto& [key, value] : mesh.places()) {
    if (!key.isAbsent()) visit(*key.string(), value);
  }
}

}  // namespace myxo
