#include "myxo/syntax/lexer.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "base/diagnostic.h"
#include "base/number_text.h"
#include "base/text.h"
#include "base/utf8.h"
#include "myxo/syntax/habits.h"

namespace myxo {
namespace {

struct UnicodeEscape {
  size_t size;
  char32_t point;
};

// The `\uXXXX` or `\u{X...}` that `text` starts with.
std::optional<UnicodeEscape> unicodeEscapeAt(std::string_view text) {
  constexpr size_t kPlainDigits = 4;
  constexpr size_t kMostBracedDigits = 8;
  if (!text.starts_with("\\u")) return std::nullopt;
  const bool isBraced = text.substr(2).starts_with('{');
  const size_t start = isBraced ? 3 : 2;
  const std::string_view digits = text.substr(start, isBraced ? kMostBracedDigits : kPlainDigits);
  uint32_t point = 0;
  const char* const first = std::to_address(digits.begin());
  const auto count = static_cast<size_t>(std::from_chars(first, first + digits.size(), point, 16).ptr - first);
  const bool isWhole = isBraced ? count > 0 && text.substr(start + count).starts_with('}') : count == kPlainDigits;
  if (!isWhole) return std::nullopt;
  return UnicodeEscape{start + count + (isBraced ? 1 : 0), point};
}

// Takes the escape that `rest` starts with, which stands at `begin` in the source.
char32_t takeEscape(std::string_view& rest, uint32_t begin) {
  size_t size = 1;
  char32_t point = utf8::decode(rest, size);
  bool isValid = point < 0x80 && (point == '_' || !isNamePart(static_cast<char>(point)));
  if (const size_t known = std::u32string_view(U"nrt").find(point); known != std::u32string_view::npos) {
    point = U"\n\r\t"[known];
    isValid = true;
  } else if (const std::optional<UnicodeEscape> escape = unicodeEscapeAt(rest)) {
    size = escape->size;
    point = escape->point;
    // JSON and JavaScript write a code point past FFFF as two surrogates.
    if (const auto low = unicodeEscapeAt(rest.substr(size)); point >> 10 == 0x36 && low && low->point >> 10 == 0x37) {
      size += low->size;
      point = 0x10000 + ((point & 0x3FF) << 10 | (low->point & 0x3FF));
    }
    isValid = point <= 0x10FFFF && point >> 11 != 0x1B;
  }
  if (!isValid) {
    throw Diagnostic{
        "bad-escape",
        {begin, begin + static_cast<uint32_t>(size)},
        concat({quote(rest.substr(0, size)), " stands for no character"}),
        R"(write `\\` for a backslash, or a raw string such as `r"\d"`. The escapes are `\n`, `\r`, `\t`, `\"`, `\{`, `\u00e9` and `\u{1F344}`)"};
  }
  rest.remove_prefix(size);
  return point;
}

}  // namespace

Token Lexer::next() {
  const bool startsLine = skipBlanks();
  const auto begin = static_cast<uint32_t>(offset_);
  const TokenKind kind = scan();
  return {kind, startsLine, {begin, static_cast<uint32_t>(offset_)}};
}

// Says whether it passed a line end.
bool Lexer::skipBlanks() {
  bool passedLineEnd = offset_ == 0;
  while (offset_ < text_.size()) {
    const char c = text_[offset_];
    if (c == '#') {
      offset_ = std::min(text_.find_first_of("\r\n", offset_), text_.size());
    } else if (c == ' ' || c == '\t' || c == '\r' || c == '\n') {
      passedLineEnd = passedLineEnd || c == '\n' || c == '\r';
      ++offset_;
    } else {
      break;
    }
  }
  return passedLineEnd;
}

TokenKind Lexer::scan() {
  if (offset_ == text_.size()) return TokenKind::End;
  const char c = text_[offset_];
  if (rest().starts_with("r\"")) return scanRawText();
  if (isNameStart(c)) return scanWord();
  if (isDigit(c)) return scanNumber();
  if (c == '"') return scanText(TokenKind::Text, TokenKind::TextOpen);
  if (c == '{') braceIsInterpolation_.push_back(false);
  if (c == '}' && !braceIsInterpolation_.empty()) {
    const bool resumesText = braceIsInterpolation_.back();
    braceIsInterpolation_.pop_back();
    if (resumesText) return scanText(TokenKind::TextClose, TokenKind::TextMiddle);
  }
  return scanMark();
}

TokenKind Lexer::scanWord() {
  const std::string_view word = leadingWord(rest());
  offset_ += word.size();
  for (const Spelling& keyword : kKeywords) {
    if (keyword.text[0] == word[0] && keyword.text == word) return keyword.kind;
  }
  return TokenKind::Name;
}

TokenKind Lexer::scanNumber() {
  const bool isHex = rest().starts_with("0x");
  offset_ += digitCount(rest());
  // These would otherwise be a number and then a name.
  if (isHex || (rest().starts_with('_') && digitCount(rest().substr(1)) > 0)) {
    scanWord();
    return TokenKind::Stray;
  }
  if (rest().starts_with('.')) {
    if (const size_t decimals = digitCount(rest().substr(1)); decimals > 0) offset_ += 1 + decimals;
  }
  offset_ += exponentSize(rest());
  return TokenKind::Number;
}

TokenKind Lexer::scanText(TokenKind ifClosed, TokenKind ifInterpolated) {
  for (++offset_; offset_ < text_.size();) {
    const char c = text_[offset_++];
    if (c == '"') return ifClosed;
    if (c == '{') {
      braceIsInterpolation_.push_back(true);
      return ifInterpolated;
    }
    if (c != '\\' || offset_ == text_.size()) continue;
    // The brace of `\u{...}` opens no interpolation.
    const std::optional<UnicodeEscape> escape = unicodeEscapeAt(text_.substr(offset_ - 1));
    offset_ += escape ? escape->size - 1 : 1;
  }
  return TokenKind::Unclosed;
}

TokenKind Lexer::scanRawText() {
  const size_t closing = text_.find('"', offset_ + 2);
  offset_ = closing == std::string_view::npos ? text_.size() : closing + 1;
  return closing == std::string_view::npos ? TokenKind::Unclosed : TokenKind::Text;
}

TokenKind Lexer::scanMark() {
  const std::string_view ahead = rest();
  const size_t foreignSize = foreignMarkSize(ahead);
  for (const auto& [kind, spelling] : kMarks) {
    if (spelling[0] != ahead[0] || spelling.size() <= foreignSize || !ahead.starts_with(spelling)) continue;
    offset_ += spelling.size();
    return kind;
  }
  offset_ += std::max<size_t>(foreignSize, utf8::width(ahead[0]));
  return TokenKind::Stray;
}

bool isName(std::string_view text) {
  return std::ranges::all_of(text, isNamePart) && !text.empty() && text.size() <= kLongestName &&
         isNameStart(text[0]) && Lexer(text).next().kind == TokenKind::Name;
}

std::string decodeText(std::string_view token, uint32_t offset) {
  if (token.starts_with('r')) return std::string(token.substr(2, token.size() - 3));
  std::string text;
  for (std::string_view rest = token.substr(1, token.size() - 2); !rest.empty();) {
    const size_t plainSize = std::min(rest.find('\\'), rest.size());
    text += rest.substr(0, plainSize);
    rest.remove_prefix(plainSize);
    if (rest.empty()) break;
    const auto begin = static_cast<uint32_t>(offset + token.size() - 1 - rest.size());
    utf8::append(text, takeEscape(rest, begin));
  }
  return text;
}

}  // namespace myxo
