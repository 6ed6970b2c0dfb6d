#include "base/text.h"

#include <algorithm>

#include "base/number_text.h"
#include "base/utf8.h"

namespace myxo {

std::string_view leadingWord(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, isNamePart)};
}

bool isSpace(char32_t codePoint) {
  if (codePoint < 0x80) return codePoint == ' ' || (codePoint >= '\t' && codePoint <= '\r');
  constexpr std::u32string_view kOthers = U"\u00A0\u1680\u2028\u2029\u202F\u205F\u3000\uFEFF";
  return (codePoint >= 0x2000 && codePoint <= 0x200A) || kOthers.find(codePoint) != std::u32string_view::npos;
}

std::string_view trim(std::string_view text) {
  for (size_t size = 0; !text.empty() && isSpace(utf8::decode(text, size)); size = 0) text.remove_prefix(size);
  for (size_t size = 0; !text.empty() && isSpace(utf8::decode(utf8::suffix(text, 1), size)); size = 0) {
    text.remove_suffix(size);
  }
  return text;
}

std::string concat(std::initializer_list<Piece> pieces) {
  std::string joined;
  for (const Piece& piece : pieces) joined += piece.isNumber ? NumberText(piece.number).view() : piece.text;
  return joined;
}

std::string abbreviate(std::string_view text) {
  constexpr size_t kLongest = 60;
  const std::string_view shown = utf8::prefix(text, kLongest);
  return concat({shown, shown.size() < text.size() ? "..." : ""});
}

std::string quote(std::string_view text) { return concat({"`", abbreviate(text), "`"}); }

void addToList(std::string& list, std::string_view item, std::string_view separator) {
  if (!list.empty()) list += separator;
  list += item;
}

std::string countOf(size_t count, std::string_view noun) { return concat({count, " ", noun, count == 1 ? "" : "s"}); }

}  // namespace myxo
