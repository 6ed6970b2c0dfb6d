// utf8.h: code points in UTF-8 text. Only `firstInvalid` may be given text that is not known to be valid.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace myxo::utf8 {

inline constexpr char32_t kReplacement = 0xFFFD;

constexpr bool isContinuation(char byte) { return (static_cast<uint8_t>(byte) & 0xC0) == 0x80; }

// How many bytes the code point that starts with `lead` takes.
constexpr uint32_t width(char lead) {
  const auto byte = static_cast<uint8_t>(lead);
  return 1U + (byte >= 0xC0 ? 1 : 0) + (byte >= 0xE0 ? 1 : 0) + (byte >= 0xF0 ? 1 : 0);
}

constexpr uint32_t length(std::string_view text) {
  uint32_t count = 0;
  for (const char byte : text) count += isContinuation(byte) ? 0 : 1;
  return count;
}

// `text` less a leading byte-order mark.
constexpr std::string_view withoutMark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

// The offset of the first byte that is not part of a well-formed code point, or npos.
size_t firstInvalid(std::string_view text);

// Reads the code point at `offset`, and moves `offset` past it.
char32_t decode(std::string_view text, size_t& offset);
void append(std::string& text, char32_t codePoint);

// The first or last `count` code points, or all of them if there are fewer.
std::string_view prefix(std::string_view text, size_t count);
std::string_view suffix(std::string_view text, size_t count);

}  // namespace myxo::utf8
