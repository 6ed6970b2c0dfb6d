#include "base/utf8.h"

#include <algorithm>
#include <array>

namespace myxo::utf8 {

size_t firstInvalid(std::string_view text) {
  constexpr std::array<char32_t, 5> kSmallestOfWidth{0, 0, 0x80, 0x800, 0x10000};
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    const uint32_t size = width(text[start]);
    if (isContinuation(text[start]) || static_cast<uint8_t>(text[start]) > 0xF4) return start;
    if (size > text.size() - start || length(text.substr(start, size)) != 1) return start;
    const char32_t point = decode(text, offset);
    if (point < kSmallestOfWidth[size] || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF)) return start;
  }
  return std::string_view::npos;
}

char32_t decode(std::string_view text, size_t& offset) {
  const uint32_t size = width(text[offset]);
  char32_t point = static_cast<uint8_t>(text[offset++]);
  if (size > 1) point &= 0x7FU >> size;
  for (uint32_t i = 1; i < size; ++i) point = point << 6 | (static_cast<uint8_t>(text[offset++]) & 0x3FU);
  return point;
}

void append(std::string& text, char32_t codePoint) {
  if (codePoint < 0x80) {
    text += static_cast<char>(codePoint);
    return;
  }
  const uint32_t trailing = 1U + (codePoint >= 0x800 ? 1 : 0) + (codePoint >= 0x10000 ? 1 : 0);
  text += static_cast<char>(0xFF80U >> trailing | codePoint >> (6 * trailing));
  for (uint32_t i = trailing; i-- > 0;) text += static_cast<char>(0x80 | (codePoint >> (6 * i) & 0x3F));
}

std::string_view prefix(std::string_view text, size_t count) {
  size_t end = 0;
  for (; count > 0 && end < text.size(); --count) end += width(text[end]);
  return text.substr(0, end);
}

std::string_view suffix(std::string_view text, size_t count) {
  size_t begin = text.size();
  while (count > 0 && begin > 0) {
    if (!isContinuation(text[--begin])) --count;
  }
  return text.substr(begin);
}

}  // namespace myxo::utf8
