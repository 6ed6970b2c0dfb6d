// words.h: a file's tokens together with what the lexer skips between them: comments and blank lines.
// All of it is for text that parses.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "myxo/syntax/token.h"

namespace myxo::format {

struct Comment {
  std::string_view text;
  bool startsLine = false;
  bool followsBlankLine = false;
};

// A token, or a whole string with its interpolations.
struct Word : Token {
  std::string_view text;
  bool followsBlankLine = false;
  std::vector<Comment> comments;  // Those before it.
};

constexpr bool isCloser(TokenKind kind) {
  return kind == TokenKind::RightParen || kind == TokenKind::RightBracket || kind == TokenKind::RightBrace;
}

// The last is `End`.
std::vector<Token> tokensOf(std::string_view text);

// The last is `End`. A comma before a closing bracket is left out, and a comment before any comma goes after it.
std::vector<Word> wordsOf(std::string_view text);

// A line that held only a comment goes too.
std::string withoutComments(std::string_view text);

// What to store so that `Source` reads `text`: a string may hold a CR before a line end.
std::string asFile(std::string_view text);

}  // namespace myxo::format
