// parser.h: what the parsers of contracts and flows share: tokens, errors and expressions.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "lc/syntax/ast.h"
#include "lc/syntax/lexer.h"

namespace myxo::lc {

// Each gives nothing if it added to `errors`, which must start empty.
std::optional<Contract> parseContract(const Source& source, std::vector<Diagnostic>& errors);
std::optional<Flow> parseFlow(const Source& source, std::vector<Diagnostic>& errors);

class Parser {
 public:
  // Runs `Derived::file`, unless there are lexical errors. The first PARSE_SYNTAX ends it.
  template <typename Derived>
  static auto parse(const Source& source, std::vector<Diagnostic>& errors) {
    Derived parser(tokenize(source, errors), errors);
    std::optional<decltype(parser.file())> parsed;
    try {
      if (errors.empty()) parsed = parser.file();
    } catch (Diagnostic& error) {
      errors.push_back(std::move(error));
    }
    if (!errors.empty()) parsed.reset();
    return parsed;
  }

  Parser(std::vector<Token> tokens, std::vector<Diagnostic>& errors) : tokens_(std::move(tokens)), errors_(errors) {}

 protected:
  // One level of nesting, for as long as it lives.
  class Nested {
   public:
    explicit Nested(Parser& parser);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --parser_.nesting_; }

   private:
    Parser& parser_;
  };

  [[nodiscard]] const Token& peek(size_t ahead = 0) const;
  const Token& advance();
  // For a word or a mark.
  [[nodiscard]] bool at(std::string_view text, size_t ahead = 0) const;
  [[nodiscard]] bool atEnd() const { return peek().kind == Token::Kind::End; }
  bool accept(std::string_view text);
  void expect(std::string_view text, std::string_view hint);
  Label word(std::string_view hint);
  Label string(std::string_view hint);
  void expectEndOfFile();

  // An error that parsing can go on from.
  void report(std::string_view code, Span span, std::string message, std::string_view hint);
  [[noreturn]] void failExpecting(std::string_view wanted, std::string_view hint) const;

  // A node that reaches from `start` to the last token taken.
  template <typename... Children>
  Node node(Node::Kind kind, Span start, std::string text, Children&&... children) {
    Node made{kind, start, std::move(text)};
    (made.children.push_back(std::forward<Children>(children)), ...);
    return finished(std::move(made));
  }
  [[nodiscard]] Node finished(Node made) const;

  Node expression(size_t level = 0);
  Node literal();

 private:
  Node unary();
  Node postfix();
  Node primary();
  Node withItems(Node list, std::string_view closer);
  void requireShortChain(uint32_t length) const;

  std::vector<Token> tokens_;
  std::vector<Diagnostic>& errors_;
  size_t next_ = 0;
  uint32_t nesting_ = 0;
};

}  // namespace myxo::lc
