// lexer.h: cuts valid UTF-8 into tokens, one at a time. It never fails: what it can't read becomes a Stray or
// Unclosed token, and the parser says what is wrong with it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "myxo/syntax/token.h"

namespace myxo {

// Names are compared and copied in many places that pay no steps for it.
inline constexpr size_t kLongestName = 255;

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  Token next();
  // For a reader of another language's strings and comments, which has read up to here itself.
  void skipTo(size_t offset) { offset_ = offset; }

 private:
  [[nodiscard]] std::string_view rest() const { return text_.substr(offset_); }
  bool skipBlanks();
  TokenKind scan();
  TokenKind scanWord();
  TokenKind scanNumber();
  TokenKind scanText(TokenKind ifClosed, TokenKind ifInterpolated);
  TokenKind scanRawText();
  TokenKind scanMark();

  std::string_view text_;
  size_t offset_ = 0;
  std::vector<bool> braceIsInterpolation_;
};

// Whether a script could write `text` as a name.
bool isName(std::string_view text);

// The characters that a Text, TextOpen, TextMiddle or TextClose token stands for.
// Throws a Diagnostic for an escape that means nothing. `offset` is where the token stands in its source.
std::string decodeText(std::string_view token, uint32_t offset);

}  // namespace myxo
