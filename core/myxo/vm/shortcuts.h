// shortcuts.h: the common cases of operations, for fast_path.cpp to inline. Each says when it can't give the answer.
// None takes on work that costs steps, which is any on a string of kBytesPerStep or more.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "myxo/bytecode/bytecode.h"
#include "myxo/object/meshes.h"
#include "myxo/object/strings.h"

namespace myxo {

// A whole number from 0 up as itself, and anything else as more than any size. Adding 2^52 leaves the integer in the
// low bits, which is much faster than WebAssembly's checked conversion.
inline uint64_t asIndex(Value value) {
  const double shifted = value.number() + 0x1p52;
  return shifted - 0x1p52 == value.number() ? std::bit_cast<uint64_t>(shifted) - std::bit_cast<uint64_t>(0x1p52)
                                            : UINT64_MAX;
}

// `divisor` must be whole and above 0. Negative if this can't give the exact result: WebAssembly has no `fmod`.
inline double quickRemainder(Value dividend, double divisor) {
  if (dividend.bits() >= Value(0x1p52).bits()) return -1;
  return dividend.number() - std::floor(dividend.number() / divisor) * divisor;
}

// The first of two equals, as `min` has it, and NaN if either is not a number.
inline double smaller(double a, double b) {
  if (a <= b) return a;
  return a > b ? b : NAN;
}

inline bool isAsciiString(Value value) { return value.isString() && value.string()->isAscii(); }

inline Value asciiCharacter(Value text, uint64_t index) {
  return &kAsciiStrings[static_cast<uint8_t>(text.string()->bytes[index])];
}

inline bool isShortString(Value value) { return value.isString() && value.string()->size < kBytesPerStep; }

inline bool haveSameBytes(const String& a, const String& b) {
  if (a.size != b.size) return false;
  uint32_t same = 0;
  while (same < a.size && a.bytes[same] == b.bytes[same]) ++same;
  return same == a.size;
}

enum class Equality : uint8_t { Unequal, Equal, Unknown };

inline Equality quickEquality(Value a, Value b) {
  if (a.isHandle() || b.isHandle()) return Equality::Unknown;
  if (a.isNumber()) return Equality{a.number() == b.number()};
  if (a.is(b) || !a.isString() || !b.isString()) return Equality{a.is(b)};
  return isShortString(a) ? Equality{haveSameBytes(*a.string(), *b.string())} : Equality::Unknown;
}

// Below, at or above 0 for two strings that their first bytes put in order. NaN for anything else.
inline double quickOrder(Value a, Value b) {
  if (!isShortString(a) || !b.isString() || a.string()->size == 0 || b.string()->size == 0) return NAN;
  const int difference = static_cast<uint8_t>(a.string()->bytes[0]) - static_cast<uint8_t>(b.string()->bytes[0]);
  return difference != 0 || a.is(b) ? static_cast<double>(difference) : NAN;
}

// The entry of a small mesh whose key is this very string. An equal one would not be found.
inline Mesh::Entry* entryByAddress(const Mesh& mesh, Value key) {
  if (isChained(mesh) || !isShortString(key)) return nullptr;
  for (Mesh::Entry& entry : mesh.places()) {
    if (entry.key.is(key)) return &entry;
  }
  return nullptr;
}

// The entry for an instruction's constant key, trying first where the instruction last found it.
inline Mesh::Entry* quickField(Value subject, const Instruction& instruction) {
  if (!subject.isMesh()) return nullptr;
  const Mesh& mesh = *subject.mesh();
  if (instruction.c() < mesh.used && mesh.entries[instruction.c()].key.is(instruction.constant())) [[likely]] {
    return &mesh.entries[instruction.c()];
  }
  Mesh::Entry* entry = entryByAddress(mesh, instruction.constant());
  if (entry) instruction.rememberPlace(static_cast<uint16_t>(entry - mesh.entries));
  return entry;
}

// An entry whose key is known to have this hash. Only so many are tried, since a chain too long is an error.
inline Mesh::Entry* entryByHash(const Mesh& mesh, uint32_t hash) {
  const bool chained = isChained(mesh);
  uint32_t at = chained ? chainHead(mesh, hash) : 0;
  for (uint32_t tries = 0; at < mesh.used && tries < Mesh::kLargestScanned; ++tries) {
    Mesh::Entry& entry = mesh.entries[at];
    if (!entry.key.isAbsent() && entry.key.string()->knownHash == hash) return &entry;
    at = chained ? chainLinks(mesh)[at] : at + 1;
  }
  return nullptr;
}

// The entry for a computed key.
inline Mesh::Entry* quickEntry(Value subject, Value key) {
  if (!subject.isMesh()) return nullptr;
  const Mesh& mesh = *subject.mesh();
  if (const uint64_t whole = asIndex(key); whole < kWholeKeyCount) {
    return entryByHash(mesh, hashOfWholeKey(static_cast<uint32_t>(whole)));
  }
  if (!isShortString(key)) return nullptr;
  Mesh::Entry* entry = entryByHash(mesh, key.string()->knownHash);
  return entry && (entry->key.is(key) || haveSameBytes(*entry->key.string(), *key.string())) ? entry : nullptr;
}

}  // namespace myxo
