// wasm.h: WebAssembly's instructions as typed C++ expressions and statements. It knows nothing of Myxo.
// An expression is the bytes that compute it, so one that is used twice is computed twice. Integers are unsigned.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace myxo::jit {

enum class WasmType : uint8_t { F64 = 0x7C, I64 = 0x7E, I32 = 0x7F };

std::string unsignedLeb(uint64_t number);
std::string signedLeb(int64_t number);
inline std::string byte(uint8_t code) { return {static_cast<char>(code)}; }

template <WasmType kType>
struct Expression {
  std::string code;
};

using I32 = Expression<WasmType::I32>;
using I64 = Expression<WasmType::I64>;
using F64 = Expression<WasmType::F64>;

template <WasmType kType>
struct Local : Expression<kType> {
  explicit Local(uint32_t place) : Expression<kType>{byte(0x20) + unsignedLeb(place)}, index(place) {}
  uint32_t index;
};

inline I32 i32(size_t number) { return {byte(0x41) + signedLeb(static_cast<int32_t>(number))}; }
inline I64 i64(uint64_t number) { return {byte(0x42) + signedLeb(static_cast<int64_t>(number))}; }
F64 f64(double number);

#define MYXO_BINARY(Result, name, Operand, opcode) \
  inline Result name(const Operand& a, const Operand& b) { return {a.code + b.code + byte(opcode)}; }
#define MYXO_UNARY(Result, name, Operand, opcode) \
  inline Result name(const Operand& a) { return {a.code + byte(opcode)}; }
#define MYXO_LOAD(Result, name, opcode)                                   \
  inline Result name(const I32& address, size_t offset = 0) {             \
    return {address.code + byte(opcode) + byte(0) + unsignedLeb(offset)}; \
  }

MYXO_UNARY(I32, operator!, I32, 0x45)
MYXO_BINARY(I32, operator==, I32, 0x46)
MYXO_BINARY(I32, operator!=, I32, 0x47)
MYXO_BINARY(I32, operator<, I32, 0x49)
MYXO_BINARY(I32, operator<=, I32, 0x4D)
MYXO_BINARY(I32, operator+, I32, 0x6A)
MYXO_BINARY(I32, operator-, I32, 0x6B)
MYXO_BINARY(I32, operator*, I32, 0x6C)
MYXO_BINARY(I32, operator/, I32, 0x6E)
MYXO_BINARY(I32, operator&, I32, 0x71)
MYXO_BINARY(I32, operator|, I32, 0x72)

MYXO_BINARY(I32, operator==, I64, 0x51)
MYXO_BINARY(I32, operator!=, I64, 0x52)
MYXO_BINARY(I32, operator<, I64, 0x54)
MYXO_BINARY(I32, operator>, I64, 0x56)
MYXO_BINARY(I32, operator<=, I64, 0x58)
MYXO_BINARY(I32, operator>=, I64, 0x5A)
MYXO_BINARY(I32, isSignedLess, I64, 0x53)
MYXO_BINARY(I64, operator+, I64, 0x7C)
MYXO_BINARY(I64, operator-, I64, 0x7D)
MYXO_BINARY(I64, operator*, I64, 0x7E)
MYXO_BINARY(I64, operator/, I64, 0x80)
MYXO_BINARY(I64, operator%, I64, 0x82)
MYXO_BINARY(I64, operator|, I64, 0x84)
MYXO_BINARY(I64, operator>>, I64, 0x88)

MYXO_BINARY(I32, operator==, F64, 0x61)
MYXO_BINARY(I32, operator!=, F64, 0x62)
MYXO_BINARY(I32, operator<, F64, 0x63)
MYXO_BINARY(I32, operator>, F64, 0x64)
MYXO_BINARY(I32, operator<=, F64, 0x65)
MYXO_BINARY(I32, operator>=, F64, 0x66)
MYXO_UNARY(F64, absolute, F64, 0x99)
MYXO_UNARY(F64, operator-, F64, 0x9A)
MYXO_UNARY(F64, floored, F64, 0x9C)
MYXO_UNARY(F64, squareRoot, F64, 0x9F)
MYXO_BINARY(F64, operator+, F64, 0xA0)
MYXO_BINARY(F64, operator-, F64, 0xA1)
MYXO_BINARY(F64, operator*, F64, 0xA2)
MYXO_BINARY(F64, operator/, F64, 0xA3)

MYXO_UNARY(I32, narrowed, I64, 0xA7)
MYXO_UNARY(I64, widened, I32, 0xAD)
MYXO_UNARY(F64, fromSigned, I64, 0xB9)
MYXO_UNARY(I64, bitsOf, F64, 0xBD)
MYXO_UNARY(F64, fromBits, I64, 0xBF)

MYXO_LOAD(I32, load8, 0x2D)
MYXO_LOAD(I32, load16, 0x2F)
MYXO_LOAD(I32, load32, 0x28)
MYXO_LOAD(I64, load64, 0x29)
MYXO_LOAD(F64, loadFloat, 0x2B)

#undef MYXO_BINARY
#undef MYXO_UNARY
#undef MYXO_LOAD

// It computes both.
template <WasmType kType>
Expression<kType> select(const I32& condition, const Expression<kType>& yes, const Expression<kType>& no) {
  return {yes.code + no.code + condition.code + byte(0x1B)};
}

template <typename Result, typename... Arguments>
Result call(uint32_t function, const Arguments&... arguments) {
  return {(arguments.code + ...) + byte(0x10) + unsignedLeb(function)};
}

// Through the module's own table. The last argument is the place in it.
template <typename... Arguments>
I32 callIndirect(uint32_t type, const Arguments&... arguments) {
  return {(arguments.code + ...) + byte(0x11) + unsignedLeb(type) + byte(0)};
}

// The body of a function whose parameters and result are I32.
class Body {
 public:
  // A block, by how many are open around it. A branch goes to its end, or to the start of a loop.
  struct Label {
    uint32_t depth = 0;
  };

  explicit Body(uint32_t parameterCount) : parameterCount_(parameterCount) {}

  Label beginBlock() { return begin(byte(0x02)); }
  Label beginLoop() { return begin(byte(0x03)); }
  Label beginIf(const I32& condition) { return begin(condition.code + byte(0x04)); }
  void end() { code_ += byte(0x0B), --depth_; }

  void branch(Label label) { code_ += byte(0x0C) + distanceTo(label); }
  void branchIf(Label label, const I32& condition) { code_ += condition.code + byte(0x0D) + distanceTo(label); }
  void branchBy(const I32& index, std::span<const Label> labels, Label otherwise);
  void leaveWith(const I32& result) { code_ += result.code + byte(0x0F); }

  template <WasmType kType>
  Local<kType> newLocal() {
    locals_.push_back(kType);
    return Local<kType>(static_cast<uint32_t>(parameterCount_ + locals_.size() - 1));
  }
  template <WasmType kType>
  void set(const Local<kType>& local, const Expression<kType>& value) {
    code_ += value.code + byte(0x21) + unsignedLeb(local.index);
  }

  void store8(const I32& address, size_t offset, const I32& value) { store(0x3A, address, offset, value.code); }
  void store(const I32& address, size_t offset, const I32& value) { store(0x36, address, offset, value.code); }
  void store(const I32& address, size_t offset, const I64& value) { store(0x37, address, offset, value.code); }
  void store(const I32& address, size_t offset, const F64& value) { store(0x39, address, offset, value.code); }

  [[nodiscard]] size_t size() const { return code_.size(); }
  // As the code section has it. Its end must be out of reach.
  [[nodiscard]] std::string finish() const;

 private:
  Label begin(const std::string& opening);
  void store(uint8_t opcode, const I32& address, size_t offset, const std::string& value);
  [[nodiscard]] std::string distanceTo(Label label) const { return unsignedLeb(depth_ - 1 - label.depth); }

  uint32_t parameterCount_;
  std::vector<WasmType> locals_;
  std::string code_;
  uint32_t depth_ = 0;
};

inline std::string sized(std::string_view bytes) { return unsignedLeb(bytes.size()).append(bytes); }

}  // namespace myxo::jit
