// lexer.h: Python's tokens, with its indentation made explicit.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/compile_meter.h"
#include "base/source.h"

namespace myxo::python {

// An f-string is FormatStart, then Text tokens and the tokens of each field in its braces, then FormatEnd.
enum class TokenKind : uint8_t { Name, Number, Text, Mark, FormatStart, FormatEnd, Newline, Indent, Dedent, End };

struct Token {
  TokenKind kind;
  Span span;
  std::string_view text;  // Of a Text, what it stands for.
};

inline constexpr uint32_t kDeepestNesting = 200;

// Keeps decoded text in `texts`. Throws a Diagnostic.
std::vector<Token> tokenize(std::string_view source, std::deque<std::string>& texts, CompileMeter& meter);

[[noreturn]] void refuse(Span span, std::string_view what, std::string_view instead);

}  // namespace myxo::python
