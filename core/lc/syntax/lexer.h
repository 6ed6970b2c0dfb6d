// lexer.h: cuts a contract or a flow into tokens. The two share their words, strings, numbers and units.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "lc/syntax/type.h"

namespace myxo::lc {

struct Token {
  enum class Kind : uint8_t { Word, Mark, Literal, End };

  Kind kind = Kind::End;
  Span span;
  std::string text;          // A word or a mark as written, or a string's characters.
  Type type = Type::String;  // Of a literal.
  double number = 0;         // In milliseconds, bytes or dollars.
};

// The last token is End. It goes on after an error, so that all of a file's lexical errors are found.
std::vector<Token> tokenize(const Source& source, std::vector<Diagnostic>& errors);

}  // namespace myxo::lc
