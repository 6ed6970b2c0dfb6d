#include "myxo/syntax/lexer.h"

#include <algorithm>

#include "base/number_text.h"
#include "base/text.h"
#include "base/utf8.h"
#include "myxo/syntax/habits.h"

namespace myxo {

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
    if (c == '\\' && offset_ < text_.size()) ++offset_;
  }
  return TokenKind::Unclosed;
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

std::string decodeText(std::string_view token, Edition edition) {
  std::string text;
  for (size_t i = 1; i + 1 < token.size(); ++i) {
    char c = token[i];
    if (c == '\\') {
      c = token[++i];
      if (c == 'n') c = '\n';
      if (c == 't') c = '\t';
      if (c == 'r' && edition == Edition::Myxo20) c = '\r';
    }
    text += c;
  }
  return text;
}

}  // namespace myxo
