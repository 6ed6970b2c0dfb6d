// objects.h: the layout of what lives on a run's heap. Operations are in strings.h, lists.h and meshes.h.
//
// `kBytes` is what an object is charged. It is fixed rather than `sizeof`, so that every platform counts alike.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "myxo/object/key_hash.h"
#include "myxo/object/value.h"
#include "myxo/syntax/type.h"

namespace myxo {

struct Function;
struct Instance;
struct Router;

enum class ObjectKind : uint8_t {
  String,
  TextBuffer,
  List,
  Mesh,
  Cell,
  Closure,
  Channel,
  Fiber,
  Task,
  CaughtFault,
  Sealed
};

struct Object {
  Object* next = nullptr;
  ObjectKind kind{};
  // An object outside any heap, such as a string constant, is born marked. The collector then never writes to it.
  mutable bool isMarked = true;
  // Set while a walk is inside this object, which is how the walk knows a cycle.
  bool isOpen = false;
  uint8_t flavor = 0;  // Only for Python: see python_values.h.
};

// Strings, lists and meshes keep their size in one place, so truthiness is one load.
struct Sized : Object {
  uint32_t size = 0;
};

// Room that a growing string appends into. Each string that shares it is a prefix of it.
struct TextBuffer : Object {
  static constexpr ObjectKind kKind = ObjectKind::TextBuffer;
  static constexpr uint32_t kBytes = 24;

  uint32_t used = 0;
  uint32_t capacity = 0;

  char* bytes() { return reinterpret_cast<char*>(this + 1); }
};

// Immutable, valid UTF-8. `size` counts bytes, which follow the object unless it has a `buffer`.
struct String : Sized {
  static constexpr ObjectKind kKind = ObjectKind::String;
  static constexpr uint32_t kBytes = 40;
  static constexpr uint32_t kLandmarkGap = 32;

  const char* bytes = nullptr;
  uint32_t length = 0;  // In code points.
  mutable uint32_t knownHash = 0;
  TextBuffer* buffer = nullptr;
  // The offset of every kLandmarkGap-th code point, made when a long string beyond ASCII is first indexed.
  mutable uint32_t* landmarks = nullptr;
  bool wasAppendedTo = false;  // It came from `long + x`, so another append is likely.

  [[nodiscard]] constexpr std::string_view view() const { return {bytes, size}; }
  [[nodiscard]] bool isAscii() const { return size == length; }
  [[nodiscard]] uint32_t landmarkCount() const { return length / kLandmarkGap + 1; }
  [[nodiscard]] uint32_t hash() const {
    if (knownHash == 0) knownHash = hashOfKey(view());
    return knownHash;
  }
};

// `items` points into a block with `front` free places before it, which makes `shift` and `unshift` cheap.
//
// A loop walks a snapshot: a second List that borrows this one's items, each the other's `twin`. Nothing may change a
// list that has a twin. `prepareToChange` parts them first, and copies only if a walk is still under way.
struct List : Sized {
  static constexpr ObjectKind kKind = ObjectKind::List;
  static constexpr uint32_t kBytes = 40;

  Value* items = nullptr;
  uint32_t capacity = 0;  // Counted from `items`; 0 while borrowing.
  uint32_t front = 0;
  List* twin = nullptr;
  uint32_t walkers = 0;

  [[nodiscard]] std::span<Value> view() const { return {items, size}; }
};

// Entries stand in insertion order; a removed one keeps its place, with an absent key, until the next rebuild.
// A mesh too large to scan has hash chains in the same block, after the entries.
struct Mesh : Sized {
  static constexpr ObjectKind kKind = ObjectKind::Mesh;
  static constexpr uint32_t kBytes = 32;
  static constexpr uint32_t kLargestScanned = 8;

  struct Entry {
    Value key;
    Value value;
  };

  Entry* entries = nullptr;
  uint32_t used = 0;  // Entries, the removed included.
  uint32_t capacity = 0;

  [[nodiscard]] std::span<Entry> places() const { return {entries, used}; }
  static constexpr uint64_t blockBytes(uint64_t capacity) {
    return capacity * (sizeof(Entry) + (capacity > kLargestScanned ? 2 * sizeof(uint32_t) : 0));
  }
};

// A pathway that can't live in a register: closures share and change it, or whether it is seeded is known only at
// run time.
struct Cell : Object {
  static constexpr ObjectKind kKind = ObjectKind::Cell;
  static constexpr uint32_t kBytes = 24;

  Type contract = Type::Any;
  Value value = Value::absent();
};

// The captured values and cells follow the object.
struct alignas(Value) Closure : Object {
  static constexpr ObjectKind kKind = ObjectKind::Closure;
  static constexpr uint32_t kBytes = 24;

  Function* function = nullptr;
  uint32_t captureCount = 0;
  uint32_t serial = 0;  // Stands in for its address in hashes.

  Value* captures() { return reinterpret_cast<Value*>(this + 1); }
};

// Something to call that is neither script code nor a builtin. It belongs to a file's instance, not to the heap.
// A capability remembers the file that named it, because the fence asks that file's manifest too.
struct Native {
  std::string_view name;
  uint32_t capability = 0;
  Instance* namer = nullptr;
  Router* router = nullptr;  // If it is a router, and no capability.
};

inline bool isTruthy(Value value) {
  if (value.isLive()) return true;
  if (value.isVoidOrDead()) return false;
  return value.isSized() ? value.as<Sized>()->size != 0 : value.number() != 0;
}

inline Type typeOf(Value value) {
  if (value.isNumber()) return Type::Number;
  if (value.isString()) return Type::String;
  if (value.isList()) return Type::List;
  if (value.isMesh()) return Type::Mesh;
  if (value.isBool()) return Type::Bool;
  if (!value.isHandle()) return value.isVoid() ? Type::Void : Type::Agent;
  const ObjectKind kind = value.as<Object>()->kind;
  if (kind == ObjectKind::Channel) return Type::Channel;
  if (kind == ObjectKind::Sealed) return Type::Sealed;
  return kind == ObjectKind::Fiber ? Type::Fiber : Type::Task;
}

}  // namespace myxo
