#include "myxo/format/words.h"

#include <algorithm>
#include <utility>

#include "myxo/syntax/lexer.h"

namespace myxo::format {
namespace {

using enum TokenKind;

size_t lineEndsIn(std::string_view blanks) {
  return std::ranges::count_if(blanks, [](char c) { return c == '\n' || c == '\r'; });
}

// Calls `meet(blanks, comment)` for each comment between two tokens, and returns the blanks after the last.
template <typename Meet>
std::string_view forEachComment(std::string_view gap, Meet meet) {
  for (size_t start = gap.find('#'); start != std::string_view::npos; start = gap.find('#')) {
    const size_t end = std::min(gap.find_first_of("\r\n", start), gap.size());
    meet(gap.substr(0, start), gap.substr(start, end - start));
    gap.remove_prefix(end);
  }
  return gap;
}

Token nextWord(Lexer& lexer) {
  Token word = lexer.next();
  for (int openStrings = word.kind == TextOpen ? 1 : 0; openStrings > 0;) {
    const Token part = lexer.next();
    if (part.kind == TextOpen) ++openStrings;
    if (part.kind == TextClose) --openStrings;
    word.span.end = part.span.end;
  }
  return word;
}

}  // namespace

std::vector<Token> tokensOf(std::string_view text) {
  Lexer lexer(text);
  std::vector<Token> tokens;
  do tokens.push_back(lexer.next());
  while (tokens.back().kind != End);
  return tokens;
}

std::vector<Word> wordsOf(std::string_view text) {
  Lexer lexer(text);
  std::vector<Word> words;
  std::vector<Comment> comments;
  uint32_t offset = 0;
  do {
    const Token token = nextWord(lexer);
    const auto [begin, end] = token.span;
    const std::string_view lastBlanks =
        forEachComment(text.substr(offset, begin - offset), [&](std::string_view blanks, std::string_view comment) {
          const size_t lineEnds = lineEndsIn(blanks);
          const bool startsLine = lineEnds > 0 || !comments.empty();
          comments.push_back({comment.substr(0, comment.find_last_not_of(" \t") + 1), startsLine, lineEnds > 1});
        });
    if (isCloser(token.kind) && words.back().kind == Comma) words.pop_back();
    Word& word = words.emplace_back(Word{token, text.substr(begin, end - begin)});
    if (token.kind != Comma) {
      word.followsBlankLine = lineEndsIn(lastBlanks) > 1;
      word.comments = std::exchange(comments, {});
    }
    offset = end;
  } while (words.back().kind != End);
  return words;
}

std::string withoutComments(std::string_view text) {
  std::string kept;
  uint32_t offset = 0;
  for (const Token& token : tokensOf(text)) {
    const auto [begin, end] = token.span;
    const std::string_view lastBlanks =
        forEachComment(text.substr(offset, begin - offset), [&](std::string_view blanks, std::string_view) {
          if (lineEndsIn(blanks) > 1) kept += '\n';
        });
    kept.append(lastBlanks).append(text.substr(begin, end - begin));
    offset = end;
  }
  return kept;
}

std::string asFile(std::string_view text) {
  std::string file;
  for (const char c : text) {
    if (c == '\n' && file.ends_with('\r')) file += '\r';
    file += c;
  }
  return file;
}

}  // namespace myxo::format
