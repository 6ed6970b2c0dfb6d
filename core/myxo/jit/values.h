// values.h: the tests and fields of value.h and objects.h, as WebAssembly. A value is its 64 bits.
#pragma once

#include <cstddef>

#include "myxo/jit/wasm.h"
#include "myxo/object/objects.h"
#include "myxo/object/python_values.h"

namespace myxo::jit {

inline I64 constant(Value value) { return i64(value.bits()); }

// The bits of a null pointer of this kind.
template <typename Pointee>
uint64_t tagOf() {
  return Value(static_cast<Pointee*>(nullptr)).bits();
}

inline I32 hasTag(const I64& value, uint64_t tag) { return narrowed(value >> i64(48)) == i32(tag >> 48); }
inline I32 isString(const I64& value) { return hasTag(value, tagOf<const String>()); }
inline I32 isList(const I64& value) { return hasTag(value, tagOf<List>()); }
inline I32 isMesh(const I64& value) { return hasTag(value, tagOf<Mesh>()); }
inline I32 isClosure(const I64& value) { return hasTag(value, tagOf<Closure>()); }
inline I32 isHandle(const I64& value) { return hasTag(value, Value::fromHandle(nullptr).bits()); }
inline I32 isNumber(const I64& value) { return value < constant(Value()); }
inline I32 isData(const I64& value) { return value < i64(tagOf<Closure>()); }
inline I32 isPresent(const I64& value) { return value != constant(Value::absent()); }
// Whether its tag is this one or a later one, short of a handle's.
inline I32 isObjectFrom(uint64_t tag, const I64& value) {
  return value - i64(tag) < i64(Value::fromHandle(nullptr).bits() - tag);
}
inline I32 isSized(const I64& value) { return isObjectFrom(tagOf<const String>(), value); }
inline I32 isContainer(const I64& value) { return isObjectFrom(tagOf<List>(), value); }

inline I32 isSmallInt(const I64& value) { return value >> i64(50) == i64(python::kIntZero >> 50); }
inline I64 smallIntOf(const I64& value) { return value - i64(python::kIntZero); }
inline I64 smallInt(const I64& number) { return number + i64(python::kIntZero); }

// Each of these is for a value that is known to have the field.
inline I32 fieldOf(const I64& object, size_t offset) { return load32(narrowed(object), offset); }
inline I32 countIn(const I64& sized) { return fieldOf(sized, offsetof(Sized, size)); }
inline I32 flavorOf(const I64& object) { return load8(narrowed(object), offsetof(Object, flavor)); }
inline I32 isAscii(const I64& string) { return countIn(string) == fieldOf(string, offsetof(String, length)); }
inline I32 firstByteOf(const I64& string) { return load8(fieldOf(string, offsetof(String, bytes))); }
inline I32 hasNoTwin(const I64& list) { return !fieldOf(list, offsetof(List, twin)); }
inline I32 hasSpareRoom(const I64& list) { return countIn(list) != fieldOf(list, offsetof(List, capacity)); }
inline I32 addressOfItem(const I64& list, const I32& index) {
  return fieldOf(list, offsetof(List, items)) + index * i32(sizeof(Value));
}
inline I32 addressOfEntry(const I64& mesh, const I32& index) {
  return fieldOf(mesh, offsetof(Mesh, entries)) + index * i32(sizeof(Mesh::Entry));
}

}  // namespace myxo::jit
