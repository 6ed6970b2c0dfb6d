#include "myxo/analysis/editor/sketch.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/utf8.h"
#include "myxo/analysis/editor/sketcher.h"
#include "myxo/syntax/lexer.h"
#include "myxo/syntax/parse.h"

namespace myxo::editor {
namespace {

using enum TokenKind;

// The parser doesn't count the braces of a `match`. Deeper brackets are passed over like any stray word.
constexpr uint32_t kDeepest = 2 * kMaxNesting + 1;

TokenKind closerOf(TokenKind opener) {
  switch (opener) {
    case LeftParen: return RightParen;
    case LeftBracket: return RightBracket;
    case TextOpen: return TextClose;
    default: return RightBrace;
  }
}

}  // namespace

Sketch sketch(std::string_view source, uint32_t caret) {
  // The limit is on the text with each CRLF as one byte.
  const size_t size = source.size() - static_cast<size_t>(std::ranges::count(source, '\r'));
  const bool isReadable = size <= kMaxSourceBytes && utf8::firstInvalid(source) == std::string_view::npos;
  return Sketcher(isReadable ? source : "", caret).file();
}

uint32_t Sketch::wordAt(uint32_t offset) const {
  // The end of the file is never passed: it is empty, so it would hide a name that ends there.
  const auto endOf = [](const Word& word) { return word.token.span.end; };
  const auto after = std::ranges::upper_bound(words.begin(), words.end() - 1, offset, {}, endOf);
  const auto index = static_cast<uint32_t>(after - words.begin());
  const bool endsName = index > 0 && after[-1].token.span.end == offset && after[-1].token.kind == Name;
  if (endsName) return index - 1;
  return after->token.span.contains(offset) ? index : kNone;
}

Sketcher::Sketcher(std::string_view source, uint32_t caret) : sketch_{.source = source}, caret_(caret) {
  Lexer lexer(source);
  do sketch_.words.push_back({lexer.next()});
  while (sketch_.words.back().token.kind != End);
}

Sketch Sketcher::file() {
  binder_.open(0, false);
  while (!at(End)) insistOn(&Sketcher::statement);
  binder_.close(current().span.end);
  return std::move(sketch_);
}

TokenKind Sketcher::nextKind() const { return current().kind == End ? End : sketch_.words[index_ + 1].token.kind; }

void Sketcher::suggest(std::string_view word) {
  if (atCaret() && std::ranges::count(sketch_.wordsAtCaret, word) == 0) sketch_.wordsAtCaret.push_back(word);
}

uint32_t Sketcher::advance(Role role) {
  sketch_.words[index_].role = role;
  return index_++;
}

bool Sketcher::at(TokenKind kind) {
  if (isKeyword(kind)) suggest(spellingOf(kind));
  return current().kind == kind;
}

bool Sketcher::atContinuation(TokenKind kind, Lines lines) {
  return at(kind) && (!current().startsLine || lines == Lines::Glue);
}

bool Sketcher::accept(TokenKind kind) {
  if (!at(kind)) return false;
  advance();
  return true;
}

bool Sketcher::acceptAny(std::initializer_list<TokenKind> kinds) {
  return std::ranges::any_of(kinds, [this](TokenKind kind) { return accept(kind); });
}

bool Sketcher::acceptWord(std::string_view word, bool mayBeKeyword) {
  suggest(word);
  if (!mayBeKeyword || sketch_.text(current().span) != word) return false;
  advance(Role::Keyword);
  return true;
}

// Where only what was looked for may stand, a word being typed is the start of it, and no name.
bool Sketcher::require(bool isThere) {
  if (!isThere && atCaret()) advance();
  return isThere;
}

// Passes over a word that `part` makes nothing of.
void Sketcher::insistOn(Part part) {
  const uint32_t start = index_;
  (this->*part)();
  if (index_ == start) advance();
}

// All recursion passes through here.
void Sketcher::bracketed(Part item) {
  const TokenKind closer = closerOf(current().kind);
  advance();
  if (depth_ == kDeepest) return;
  ++depth_;
  while (!accept(closer) && !atEndOfBracket(closer)) {
    if (!accept(closer == TextClose ? TextMiddle : Comma)) insistOn(item);
  }
  --depth_;
}

// For a bracket that was left open. Braces hold statements, so only the end of the file ends those.
bool Sketcher::atEndOfBracket(TokenKind closer) const {
  const TokenKind kind = current().kind;
  if (closer == RightBrace || kind == End) return kind == End;
  if (kind == TextMiddle) return closer != TextClose;
  if (kind == RightParen || kind == RightBracket || kind == RightBrace || kind == TextClose) return true;
  if (kind == Agent) return nextKind() == Name;
  constexpr std::array kInValues{Live, Dead, Void, Not, And, Or, Gather, Spawn, Dispatch};
  return current().startsLine && isKeyword(kind) && std::ranges::count(kInValues, kind) == 0;
}

// Takes a name, if there is one.
uint32_t Sketcher::declare(Kind kind) {
  if (!at(Name)) return kNone;
  const uint32_t declaration = declareHere(kind);
  sketch_.words[advance(Role::Declares)].declaration = declaration;
  return declaration;
}

uint32_t Sketcher::declareHere(Kind kind) {
  const Span name = current().span;
  sketch_.declarations.push_back({.kind = kind, .name = name, .whole = name, .head = name});
  return declarationCount() - 1;
}

// Stretches a declaration from `firstWord` to the last word taken.
void Sketcher::finish(uint32_t declaration, uint32_t firstWord, uint32_t headEnd) {
  if (declaration == kNone) return;
  const uint32_t begin = sketch_.words[firstWord].token.span.begin;
  Declaration& finished = sketch_.declarations[declaration];
  finished.whole = {begin, previousEnd()};
  finished.head = {begin, headEnd};
  finished.above = {firstWord == 0 ? 0 : sketch_.words[firstWord - 1].token.span.end, begin};
}

void Sketcher::seedRange(uint32_t from, uint32_t to) {
  for (uint32_t declaration = from; declaration < to; ++declaration) seedOne(declaration);
}

void Sketcher::seedOne(uint32_t declaration) {
  if (declaration != kNone) binder_.seed(declaration, previousEnd());
}

}  // namespace myxo::editor
