// value.h: a Myxo value in 8 bytes.
//
// A number is its own IEEE 754 bits. Everything else hides in the NaNs that arithmetic never makes: the top 16 bits
// are a tag and the rest is a pointer or a small payload. Two things follow, and the interpreter leans on both:
// - Read as a double, any non-number is a NaN. So a sum that isn't NaN proves that both operands were numbers.
// - The tags are ordered, so "primitive", "on the heap" and "data" are each one range check.
#pragma once

#include <bit>
#include <cstdint>

namespace myxo {

struct Object;
struct String;
struct List;
struct Mesh;
struct Closure;
struct Native;

class Value {
 public:
  constexpr Value() = default;  // `void`.
  // A NaN from outside the engine could pass for a pointer: use `fromUntrusted` for those.
  constexpr Value(double number) : bits_(std::bit_cast<uint64_t>(number)) {}
  Value(const String* string) : Value(kString, string) {}
  Value(List* list) : Value(kList, list) {}
  Value(Mesh* mesh) : Value(kMesh, mesh) {}
  Value(Closure* closure) : Value(kClosure, closure) {}
  Value(const Native* native) : Value(kForeign, native) {}
  Value(bool) = delete;

  static constexpr Value fromBool(bool live) { return fromBits(live ? kLive : kDead); }
  static constexpr Value fromCount(uint32_t count) { return {static_cast<double>(count)}; }
  static constexpr Value fromUntrusted(double number) { return number == number ? Value(number) : fromBits(kNaN); }
  // An object that scripts can't look into, such as a cell.
  static Value fromHandle(Object* object) { return {kHandle, object}; }
  static constexpr Value fromBuiltin(uint32_t index) { return fromBits(kForeign | index << 1 | 1); }
  // Marks an unseeded name, a missing argument or a removed key. Scripts never hold it.
  static constexpr Value absent() { return fromBits(kAbsent); }
  // The engine's own counters in registers. To the collector they are numbers.
  static constexpr Value fromIndex(uint32_t index) { return fromBits(index); }

  [[nodiscard]] constexpr bool isNumber() const { return bits_ < kVoid; }
  [[nodiscard]] constexpr bool isVoid() const { return bits_ == kVoid; }
  [[nodiscard]] constexpr bool isLive() const { return bits_ == kLive; }
  [[nodiscard]] constexpr bool isBool() const { return (bits_ | 1) == kLive; }
  [[nodiscard]] constexpr bool isVoidOrDead() const { return (bits_ | 2) == kDead; }
  [[nodiscard]] constexpr bool isString() const { return has(kString); }
  [[nodiscard]] constexpr bool isList() const { return has(kList); }
  [[nodiscard]] constexpr bool isMesh() const { return has(kMesh); }
  [[nodiscard]] constexpr bool isHandle() const { return has(kHandle); }
  [[nodiscard]] constexpr bool isClosure() const { return has(kClosure); }
  [[nodiscard]] constexpr bool isBuiltin() const { return has(kForeign) && (bits_ & 1) == 1 && !isAbsent(); }
  [[nodiscard]] constexpr bool isAbsent() const { return bits_ == kAbsent; }

  [[nodiscard]] constexpr bool isPrimitive() const { return bits_ < kList; }
  [[nodiscard]] constexpr bool isSized() const { return bits_ >= kString && bits_ < kHandle; }
  [[nodiscard]] constexpr bool isContainer() const { return bits_ >= kList && bits_ < kHandle; }
  [[nodiscard]] constexpr bool isObject() const { return bits_ >= kString && bits_ < kForeign; }
  // Neither callable nor absent.
  [[nodiscard]] constexpr bool isData() const { return bits_ < kClosure; }
  [[nodiscard]] constexpr bool isCallable() const { return !isData() && !isAbsent(); }

  [[nodiscard]] constexpr double number() const { return std::bit_cast<double>(bits_); }
  [[nodiscard]] const String* string() const { return as<const String>(); }
  [[nodiscard]] List* list() const { return as<List>(); }
  [[nodiscard]] Mesh* mesh() const { return as<Mesh>(); }
  [[nodiscard]] Closure* closure() const { return as<Closure>(); }
  [[nodiscard]] const Native* native() const { return as<const Native>(); }
  template <typename Pointee>
  [[nodiscard]] Pointee* as() const {
    return std::bit_cast<Pointee*>(static_cast<uintptr_t>(bits_ & kPayload));
  }
  [[nodiscard]] constexpr uint32_t index() const { return static_cast<uint32_t>(bits_); }
  [[nodiscard]] constexpr uint32_t builtinIndex() const { return index() >> 1; }

  [[nodiscard]] constexpr uint64_t bits() const { return bits_; }
  // The same bits, which is not the language's `==`.
  [[nodiscard]] constexpr bool is(Value other) const { return bits_ == other.bits_; }

 private:
  static constexpr uint64_t kPayload = 0x0000'FFFF'FFFF'FFFF;
  static constexpr uint64_t kNaN = 0x7FF8'0000'0000'0000;
  static constexpr uint64_t kVoid = 0xFFF9'0000'0000'0000;
  static constexpr uint64_t kDead = 0xFFF9'0000'0000'0002;
  static constexpr uint64_t kLive = 0xFFF9'0000'0000'0003;
  static constexpr uint64_t kString = 0xFFFA'0000'0000'0000;
  static constexpr uint64_t kList = 0xFFFB'0000'0000'0000;
  static constexpr uint64_t kMesh = 0xFFFC'0000'0000'0000;
  static constexpr uint64_t kHandle = 0xFFFD'0000'0000'0000;
  static constexpr uint64_t kClosure = 0xFFFE'0000'0000'0000;
  static constexpr uint64_t kForeign = 0xFFFF'0000'0000'0000;  // A native's address is even, and a builtin is odd.
  static constexpr uint64_t kAbsent = 0xFFFF'FFFF'FFFF'FFFF;

  Value(uint64_t tag, const void* pointer) : bits_(tag | std::bit_cast<uintptr_t>(pointer)) {}

  static constexpr Value fromBits(uint64_t bits) {
    Value value;
    value.bits_ = bits;
    return value;
  }

  [[nodiscard]] constexpr bool has(uint64_t tag) const { return bits_ >> 48 == tag >> 48; }

  uint64_t bits_ = kVoid;
};

}  // namespace myxo
