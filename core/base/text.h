// text.h: character classes, and putting messages together without <format>, which costs 130 kB of WebAssembly.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace myxo {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isNameStart(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
constexpr bool isNamePart(char c) { return isNameStart(c) || isDigit(c); }
constexpr bool isControl(char c) { return static_cast<uint8_t>(c) < 0x20 || c == 0x7F; }

// The letters, digits and underscores that `text` starts with.
std::string_view leadingWord(std::string_view text);

// Unicode's white space, and the byte-order mark.
bool isSpace(char32_t codePoint);
std::string_view trim(std::string_view text);

// Text or a number, on its way into `concat`.
struct Piece {
  Piece(const char* text) : text(text) {}
  Piece(std::string_view text) : text(text) {}
  Piece(const std::string& text) : text(text) {}
  template <typename Number>
    requires std::integral<Number> || std::floating_point<Number>
  Piece(Number number) : number(static_cast<double>(number)), isNumber(true) {}

  std::string_view text;
  double number = 0;
  bool isNumber = false;
};

std::string concat(std::initializer_list<Piece> pieces);

// `text` cut to a length that suits a message.
std::string abbreviate(std::string_view text);

// The same in backticks, for a name or a piece of code.
std::string quote(std::string_view text);

// Appends `item`, after a separator unless it is the first.
void addToList(std::string& list, std::string_view item, std::string_view separator = ", ");

// "1 item", "2 items".
std::string countOf(size_t count, std::string_view noun);

}  // namespace myxo
