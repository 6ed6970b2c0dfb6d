// strings.h: making, joining, indexing and searching strings. Each operation pays for its own work.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "myxo/object/heap.h"

namespace myxo {

// Every string of one ASCII character, so that walking or indexing such text allocates nothing.
extern const std::array<String, 128> kAsciiStrings;  // NOLINT(bugprone-dynamic-static-initializers): it is constinit.

// `text` must be valid UTF-8.
const String* makeString(Heap& heap, std::string_view text);
const String* makeString(Heap& heap, std::string_view text, uint32_t length);

// A string whose `size` bytes the caller then writes to `bytes`.
const String* makeBlankString(Heap& heap, uint64_t size, uint64_t length, char*& bytes);

// `left` and then `right`. Appending again and again to the result takes linear time in all.
const String* append(Heap& heap, const String& left, std::string_view right, uint32_t rightLength);

// Where code point number `index` starts, in constant time. `index` may be the length.
uint32_t offsetOf(Heap& heap, const String& string, uint32_t index);
void fillLandmarks(const String& string, uint32_t* landmarks);

const String* characterAtOffset(Heap& heap, const String& string, uint32_t offset);
const String* substring(Heap& heap, const String& string, uint32_t from, uint32_t to);
List* characters(Heap& heap, const String& string);

// The offset of `needle` from `start` on, or npos, in linear time whatever the two hold.
size_t search(Budget& budget, std::string_view text, std::string_view needle, size_t start);

// Text of a size that isn't known beforehand, charged to the run as it grows.
class TextBuilder {
 public:
  explicit TextBuilder(Heap& heap) : heap_(heap) {}
  TextBuilder(const TextBuilder&) = delete;
  TextBuilder& operator=(const TextBuilder&) = delete;
  ~TextBuilder() { releaseBlock(); }

  void append(std::string_view text) {
    if (text.size() > capacity_ - size_) grow(text.size());
    size_ += text.copy(bytes_ + size_, text.size());
  }
  void append(char byte) {
    if (size_ == capacity_) grow(1);
    bytes_[size_++] = byte;
  }

  void clear() { size_ = 0; }
  [[nodiscard]] std::string_view view() const { return {bytes_, size_}; }
  [[nodiscard]] const String* finish() const { return makeString(heap_, view()); }
  [[nodiscard]] Heap& heap() const { return heap_; }

 private:
  void grow(size_t extra);
  void releaseBlock();

  Heap& heap_;
  std::array<char, kBytesPerStep> small_;
  char* bytes_ = small_.data();
  size_t size_ = 0;
  size_t capacity_ = small_.size();
};

}  // namespace myxo
