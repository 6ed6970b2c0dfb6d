#include "base/json_text.h"

#include <charconv>

#include "base/utf8.h"

namespace myxo::json {
namespace {

// Side by side: each character that has a short escape, and that escape's letter.
constexpr std::string_view kEscaped = "\"\\\b\f\n\r\t/";
constexpr std::string_view kEscapeLetters = "\"\\bfnrt/";
constexpr size_t kUnitEscapeSize = 6;

// The UTF-16 unit of the `\uXXXX` that `text` starts with.
std::optional<char32_t> unitAt(std::string_view text) {
  if (text.size() < kUnitEscapeSize || !text.starts_with("\\u")) return std::nullopt;
  uint16_t unit = 0;
  const char* const end = &text[kUnitEscapeSize - 1] + 1;
  return std::from_chars(&text[2], end, unit, 16).ptr == end ? std::optional<char32_t>(unit) : std::nullopt;
}

}  // namespace

std::string escapeOf(char c) {
  if (const size_t known = kEscaped.find(c); known != std::string_view::npos) return {'\\', kEscapeLetters[known]};
  return std::string(c < 0x10 ? "\\u000" : "\\u001") + "0123456789abcdef"[c & 0xF];
}

std::optional<std::string> takeEscape(std::string_view& rest) {
  if (rest.size() < 2 || rest.front() != '\\') return std::nullopt;
  if (const size_t known = kEscapeLetters.find(rest[1]); known != std::string_view::npos) {
    rest.remove_prefix(2);
    return std::string(1, kEscaped[known]);
  }
  const std::optional<char32_t> unit = unitAt(rest);
  if (!unit) return std::nullopt;
  rest.remove_prefix(kUnitEscapeSize);
  char32_t point = *unit;
  if (const char32_t low = unitAt(rest).value_or(0); point >> 10 == 0xD800 >> 10 && low >> 10 == 0xDC00 >> 10) {
    point = 0x10000 + ((point & 0x3FF) << 10 | (low & 0x3FF));
    rest.remove_prefix(kUnitEscapeSize);
  }
  std::string text;
  utf8::append(text, point >> 11 == 0xD800 >> 11 ? utf8::kReplacement : point);
  return text;
}

void skipBlanks(std::string_view& rest) {
  while (!rest.empty() && (rest[0] == ' ' || rest[0] == '\n' || rest[0] == '\r' || rest[0] == '\t'))
    rest.remove_prefix(1);
}

bool accept(std::string_view& rest, std::string_view token) {
  skipBlanks(rest);
  if (!rest.starts_with(token)) return false;
  rest.remove_prefix(token.size());
  return true;
}

std::string string(std::string_view text) {
  std::string quoted = "\"";
  writeEscaped(quoted, text);
  return quoted += '"';
}

std::string object(std::initializer_list<std::pair<std::string_view, std::string>> members) {
  std::string text = "{";
  for (const auto& [name, value] : members) {
    if (!value.empty()) text.append(text.size() > 1 ? "," : "").append(member(name, value));
  }
  return text += '}';
}

}  // namespace myxo::json
