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
  switch (codePoint) {
    case 0xA0:
    case 0x1680:
    case 0x2028:
    case 0x2029:
    case 0x202F:
    case 0x205F:
    case 0x3000:
    case 0xFEFF: return true;
    default: return codePoint >= 0x2000 && codePoint <= 0x200A;
  }
}

std::string_view trim(std::string_view text) {
  for (size_t size = 0; !text.empty() && isSpace(utf8::decode(text, size)); size = 0) text.remove_prefix(size);
  while (!text.empty()) {
    size_t last = text.size() - 1;
    while (utf8::isContinuation(text[last])) --last;
    if (size_t offset = last; !isSpace(utf8::decode(text, offset))) break;
    text.remove_suffix(text.size() - last);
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
