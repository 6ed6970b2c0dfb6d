// json_text.h: JSON's strings, as RFC 8259 has them, and a way to put a small document together.
// A `Sink` is anything with `append(std::string_view)`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace myxo::json {

constexpr bool needsEscape(char c) { return static_cast<uint8_t>(c) < 0x20 || c == '"' || c == '\\'; }

std::string escapeOf(char c);

// Takes the escape that `rest` starts with, if it is one, and gives its text. A lone surrogate gives U+FFFD.
std::optional<std::string> takeEscape(std::string_view& rest);

void skipBlanks(std::string_view& rest);
// Skips blanks, and then takes `token` if it comes next.
bool accept(std::string_view& rest, std::string_view token);

// Takes the characters that need no escape from the start of `rest`.
inline std::string_view takePlain(std::string_view& rest) {
  const std::string_view plain(rest.begin(), std::ranges::find_if(rest, needsEscape));
  rest.remove_prefix(plain.size());
  return plain;
}

// What stands between a string's quotes.
template <typename Sink>
void writeEscaped(Sink& out, std::string_view text) {
  for (out.append(takePlain(text)); !text.empty(); out.append(takePlain(text))) {
    out.append(escapeOf(text.front()));
    text.remove_prefix(1);
  }
}

// Takes a string from after its opening quote. If that fails, `rest` starts at what is wrong.
template <typename Sink>
bool readString(Sink& out, std::string_view& rest) {
  for (out.append(takePlain(rest)); !rest.starts_with('"'); out.append(takePlain(rest))) {
    const std::optional<std::string> escaped = takeEscape(rest);
    if (!escaped) return false;
    out.append(*escaped);
  }
  rest.remove_prefix(1);
  return true;
}

// The rest take and give JSON text.
std::string string(std::string_view text);

// Empty if `text` is, for a member that is then left out.
inline std::string stringIfAny(std::string_view text) { return text.empty() ? "" : string(text); }

// A member whose value is empty is left out.
std::string object(std::initializer_list<std::pair<std::string_view, std::string>> members);

// `write` gives each item's text; between braces, that is a `member`.
template <typename Items, typename Write>
std::string join(const Items& items, Write write, std::string_view brackets = "[]") {
  std::string text(1, brackets.front());
  for (const auto& item : items) text.append(text.size() > 1 ? "," : "").append(write(item));
  return text += brackets.back();
}

inline std::string member(std::string_view name, std::string_view value) {
  return string(name).append(":").append(value);
}

}  // namespace myxo::json
