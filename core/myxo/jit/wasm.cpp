#include "myxo/jit/wasm.h"

#include "base/bytes.h"

namespace myxo::jit {

std::string unsignedLeb(uint64_t number) {
  std::string bytes;
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  return bytes += static_cast<char>(number);
}

std::string signedLeb(int64_t number) {
  std::string bytes;
  for (; number < -0x40 || number >= 0x40; number >>= 7) bytes += static_cast<char>(number | 0x80);
  return bytes += static_cast<char>(number & 0x7F);
}

F64 f64(double number) {
  F64 constant{byte(0x44)};
  ByteWriter(constant.code).f64(number);
  return constant;
}

Body::Label Body::begin(const std::string& opening) {
  code_ += opening + byte(0x40);
  return {depth_++};
}

void Body::branchBy(const I32& index, std::span<const Label> labels, Label otherwise) {
  code_ += index.code + byte(0x0E) + unsignedLeb(labels.size());
  for (const Label label : labels) code_ += distanceTo(label);
  code_ += distanceTo(otherwise);
}

void Body::store(uint8_t opcode, const I32& address, size_t offset, const std::string& value) {
  code_ += address.code + value + byte(opcode) + byte(0) + unsignedLeb(offset);
}

std::string Body::finish() const {
  std::string body = unsignedLeb(locals_.size());
  for (const WasmType type : locals_) body += byte(1) + byte(static_cast<uint8_t>(type));
  return sized(body + code_ + byte(0x00) + byte(0x0B));
}

}  // namespace myxo::jit
