// sketcher.h: the forgiving reader behind sketch.h. Its tokens and brackets are in sketch.cpp, and its grammar is in
// sketch_grammar.cpp. Nothing here fails or goes back, and every loop takes a word each turn, so its time is linear.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "myxo/analysis/editor/binder.h"
#include "myxo/analysis/editor/sketch.h"

namespace myxo::editor {

class Sketcher {
 public:
  Sketcher(std::string_view source, uint32_t caret);

  Sketch file();

 private:
  using Part = void (Sketcher::*)();

  // Whether a line that starts with `(`, `[` or `-` goes on with the one before.
  enum class Lines : uint8_t { Separate, Glue };

  // Words. Looking for a keyword at the caret records that it could stand there, which is all that completion needs.
  [[nodiscard]] const Token& current() const { return sketch_.words[index_].token; }
  [[nodiscard]] TokenKind nextKind() const;
  [[nodiscard]] uint32_t previousEnd() const { return index_ == 0 ? 0 : sketch_.words[index_ - 1].token.span.end; }
  [[nodiscard]] bool atCaret() const { return current().kind == TokenKind::Name && current().span.contains(caret_); }
  void suggest(std::string_view word);
  uint32_t advance(Role role = Role::Plain);
  bool at(TokenKind kind);
  bool atContinuation(TokenKind kind, Lines lines);
  bool accept(TokenKind kind);
  bool acceptAny(std::initializer_list<TokenKind> kinds);
  bool acceptWord(std::string_view word, bool mayBeKeyword = true);
  bool require(bool isThere);
  void insistOn(Part part);
  void bracketed(Part item);
  [[nodiscard]] bool atEndOfBracket(TokenKind closer) const;

  // Declarations.
  [[nodiscard]] uint32_t declarationCount() const { return static_cast<uint32_t>(sketch_.declarations.size()); }
  uint32_t declare(Kind kind);
  uint32_t declareHere(Kind kind);
  void finish(uint32_t declaration, uint32_t firstWord, uint32_t headEnd);
  void seedRange(uint32_t from, uint32_t to);
  void seedOne(uint32_t declaration);

  // Statements.
  void statement();
  void body();
  void block(uint32_t bound = kNone);
  void seed();
  void agentDeclaration();
  void emit();
  void when();
  void reinforce();
  void forEach();
  void attempt();
  void match();
  void arm();
  void weave();
  void expose();
  void needs();
  void bound();
  void test();
  void expectation();
  void give();
  void take();

  // Expressions and patterns.
  void expression(Lines lines);
  void lastValue() { expression(Lines::Separate); }
  void innerValue() { expression(Lines::Glue); }
  bool suffix(Lines lines);
  bool acceptOperator(Lines lines);
  bool primary();
  bool string();
  void meshEntry();
  uint32_t agent();
  void parameter();
  void annotation();
  void pattern();
  void patternEntry();

  Sketch sketch_;
  Binder binder_{sketch_};
  uint32_t caret_;
  uint32_t index_ = 0;
  uint32_t depth_ = 0;
  uint32_t loopDepth_ = 0;
};

}  // namespace myxo::editor
