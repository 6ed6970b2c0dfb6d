// bytes.h: little-endian fields in a byte buffer, which is how data crosses between the engine and its host.
// Both ends are ours, so a reader only guards against running off the end.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string_view>

namespace myxo {

static_assert(std::endian::native == std::endian::little);

// `Sink` is anything with `append(std::string_view)`.
template <typename Sink>
class ByteWriter {
 public:
  explicit ByteWriter(Sink& sink) : sink_(sink) {}

  template <typename Small>
  void u8(Small value) {
    raw(static_cast<uint8_t>(value));
  }
  void u32(size_t value) { raw(static_cast<uint32_t>(value)); }
  void u64(uint64_t value) { raw(value); }
  void f64(double value) { raw(value); }
  void text(std::string_view bytes) {
    u32(bytes.size());
    sink_.append(bytes);
  }

 private:
  template <typename Field>
  void raw(Field field) {
    sink_.append(std::string_view(reinterpret_cast<const char*>(&field), sizeof field));
  }

  Sink& sink_;
};

class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <typename Small = uint8_t>
  Small u8() {
    return static_cast<Small>(raw<uint8_t>());
  }
  uint32_t u32() { return raw<uint32_t>(); }
  uint64_t u64() { return raw<uint64_t>(); }
  double f64() { return raw<double>(); }
  std::string_view text() { return take(u32()); }
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  [[noreturn]] static void failShort() { throw std::out_of_range("a message from the host ends early"); }

  [[gnu::always_inline]] std::string_view take(size_t size) {
    if (size > rest_.size()) failShort();
    const char* start = rest_.data();
    rest_.remove_prefix(size);
    return {start, size};
  }

  template <typename Field>
  Field raw() {
    Field field;
    const void* bytes = take(sizeof field).data();
    std::memcpy(&field, bytes, sizeof field);
    return field;
  }

  std::string_view rest_;
};

}  // namespace myxo
