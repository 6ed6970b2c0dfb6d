#include "myxo/object/strings.h"

#include <algorithm>
#include <cstring>

#include "base/utf8.h"
#include "myxo/object/lists.h"

namespace myxo {
namespace {

constexpr auto kAsciiBytes = [] {
  std::array<char, 128> bytes{};
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(i);
  return bytes;
}();

String* makeOwning(Heap& heap, uint64_t size, uint64_t length, char*& bytes) {
  auto* string = heap.make<String>(size);
  string->bytes = bytes = reinterpret_cast<char*>(string + 1);
  string->size = static_cast<uint32_t>(size);
  string->length = static_cast<uint32_t>(length);
  return string;
}

TextBuffer* bufferWithRoom(Heap& heap, const String& left, uint64_t size) {
  TextBuffer* buffer = left.buffer;
  if (buffer && buffer->used == left.size && buffer->capacity >= size) return buffer;
  const uint64_t capacity = size + size / 2;
  buffer = heap.make<TextBuffer>(capacity);
  buffer->capacity = static_cast<uint32_t>(capacity);
  buffer->used = static_cast<uint32_t>(left.view().copy(buffer->bytes(), left.size));
  return buffer;
}

}  // namespace

constinit const std::array<String, 128> kAsciiStrings = [] {
  std::array<String, kAsciiBytes.size()> strings{};
  for (size_t i = 0; i < strings.size(); ++i) {
    strings[i].bytes = &kAsciiBytes[i];
    strings[i].size = strings[i].length = 1;
    strings[i].knownHash = hashOfKey(strings[i].view());
  }
  return strings;
}();

const String* makeBlankString(Heap& heap, uint64_t size, uint64_t length, char*& bytes) {
  return makeOwning(heap, size, length, bytes);
}

const String* makeString(Heap& heap, std::string_view text) { return makeString(heap, text, utf8::length(text)); }

const String* makeString(Heap& heap, std::string_view text, uint32_t length) {
  if (text.size() == 1) return &kAsciiStrings[static_cast<uint8_t>(text[0])];
  char* bytes = nullptr;
  const String* string = makeOwning(heap, text.size(), length, bytes);
  text.copy(bytes, text.size());
  return string;
}

const String* append(Heap& heap, const String& left, std::string_view right, uint32_t rightLength) {
  if (right.empty()) return &left;
  const uint64_t size = uint64_t{left.size} + right.size();
  if (!left.wasAppendedTo) {
    char* bytes = nullptr;
    String* joined = makeOwning(heap, size, left.length + rightLength, bytes);
    right.copy(bytes + left.view().copy(bytes, left.size), right.size());
    joined->wasAppendedTo = left.size >= kBytesPerStep;
    return joined;
  }
  heap.budget().spendOnBytes(right.size());
  TextBuffer* buffer = bufferWithRoom(heap, left, size);
  auto* joined = heap.make<String>();
  buffer->used += static_cast<uint32_t>(right.copy(buffer->bytes() + buffer->used, right.size()));
  joined->buffer = buffer;
  joined->bytes = buffer->bytes();
  joined->size = buffer->used;
  joined->length = left.length + rightLength;
  joined->wasAppendedTo = true;
  return joined;
}

void fillLandmarks(const String& string, uint32_t* landmarks) {
  uint32_t offset = 0;
  for (uint32_t i = 0; i < string.landmarkCount(); ++i) {
    landmarks[i] = offset;
    offset += static_cast<uint32_t>(utf8::prefix(string.view().substr(offset), String::kLandmarkGap).size());
  }
}

uint32_t offsetOf(Heap& heap, const String& string, uint32_t index) {
  if (string.isAscii()) return index;
  const std::string_view text = string.view();
  if (index < String::kLandmarkGap) return static_cast<uint32_t>(utf8::prefix(text, index).size());
  if (string.length - index < String::kLandmarkGap) {
    return string.size - static_cast<uint32_t>(utf8::suffix(text, string.length - index).size());
  }
  if (!string.landmarks) {
    heap.budget().spendOnBytes(string.size);
    string.landmarks = static_cast<uint32_t*>(heap.allocate(string.landmarkCount() * sizeof(uint32_t)));
    fillLandmarks(string, string.landmarks);
  }
  const uint32_t landmark = string.landmarks[index / String::kLandmarkGap];
  return landmark + static_cast<uint32_t>(utf8::prefix(text.substr(landmark), index % String::kLandmarkGap).size());
}

const String* characterAtOffset(Heap& heap, const String& string, uint32_t offset) {
  return makeString(heap, {string.bytes + offset, utf8::width(string.bytes[offset])}, 1);
}

const String* substring(Heap& heap, const String& string, uint32_t from, uint32_t to) {
  const uint32_t begin = offsetOf(heap, string, from);
  return makeString(heap, string.view().substr(begin, offsetOf(heap, string, to) - begin), to - from);
}

List* characters(Heap& heap, const String& string) {
  if (!string.isAscii()) heap.budget().spend(string.length);
  List* list = makeList(heap, string.length);
  for (uint32_t offset = 0; offset < string.size; offset += utf8::width(string.bytes[offset])) {
    push(heap, *list, characterAtOffset(heap, string, offset));
  }
  return list;
}

size_t search(Budget& budget, std::string_view text, std::string_view needle, size_t start) {
  if (needle.size() > text.size() - start) return std::string_view::npos;
  size_t found = std::string_view::npos;
  if (needle.size() <= 1) {
    found = text.find(needle, start);
  } else if (const void* match = memmem(text.data() + start, text.size() - start, needle.data(), needle.size())) {
    // string_view::find is quadratic at worst, and memmem is not.
    found = static_cast<const char*>(match) - text.data();
  }
  budget.spendOnBytes(uint64_t{4} * (std::min(found, text.size()) - start + needle.size()));
  return found;
}

void TextBuilder::grow(size_t extra) {
  const uint64_t capacity = std::max(uint64_t{size_} + extra, uint64_t{capacity_} + capacity_ / 2) + small_.size();
  auto* larger = static_cast<char*>(heap_.allocate(capacity));
  view().copy(larger, size_);
  releaseBlock();
  bytes_ = larger;
  capacity_ = static_cast<size_t>(capacity);
}

void TextBuilder::releaseBlock() {
  if (bytes_ != small_.data()) heap_.release(bytes_, capacity_);
}

}  // namespace myxo
