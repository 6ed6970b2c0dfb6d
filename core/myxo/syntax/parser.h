// parser.h: the recursive-descent parser behind parse.h. Its parts are in parser.cpp (tokens and errors),
// parse_statements.cpp, parse_expressions.cpp and parse_patterns.cpp.
// A tool that reads a dialect and rewrites it as Myxo overrides the virtual rules.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/compile_meter.h"
#include "base/diagnostic.h"
#include "myxo/syntax/ast.h"
#include "myxo/syntax/lexer.h"

namespace myxo {

class Parser {
 public:
  Parser(const Source& source, CompileMeter& meter, std::vector<Diagnostic>* errors)
      : Parser(source, source.text(), meter, errors) {}
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  virtual ~Parser() = default;

  ast::Tree file();
  [[nodiscard]] bool hasRunOut() const { return at(TokenKind::End) || at(TokenKind::Unclosed); }

 protected:
  // `lexed` is what the lexer reads in place of the source, with each token in the same place.
  Parser(const Source& source, std::string_view lexed, CompileMeter& meter, std::vector<Diagnostic>* errors);

  // What the tree and the later stages' tables take, on average.
  static constexpr uint64_t kBytesPerToken = 56;
  static constexpr uint64_t kBytesPerStatement = 192;
  static constexpr uint64_t kBytesPerSymbol = 192;

  // What the innermost open construct means for a line that starts with `(`, `[` or `-`.
  enum class Lines : uint8_t { Separate, Glue };

  // One level of nesting, for as long as it lives.
  class Nested {
   public:
    Nested(Parser& parser, Lines lines);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested();

   private:
    Parser& parser_;
    Lines outerLines_;
  };

  // Tokens.
  Token advance();
  [[nodiscard]] bool at(TokenKind kind) const { return current_.kind == kind; }
  [[nodiscard]] bool atWord(std::string_view word) const { return at(TokenKind::Name) && text(current_) == word; }
  [[nodiscard]] virtual bool atContinuation(TokenKind kind) const;
  [[nodiscard]] virtual std::string decode(const Token& token) const;
  bool accept(TokenKind kind);
  bool acceptWord(std::string_view word);
  void expect(TokenKind kind, std::string_view hint);
  void expectWord(std::string_view word, std::string_view hint);
  void close(TokenKind kind, const Token& opener, std::string_view hint);
  [[nodiscard]] std::string_view text(const Token& token) const { return source_.text(token.span); }
  [[nodiscard]] Span since(Span start) const { return start.through(previous_.span); }
  ast::Name name(std::string_view hint);
  Type annotation();
  void requireDistinct(std::vector<ast::Name> names, std::string_view where) const;

  // Errors.
  [[noreturn]] static void fail(std::string_view code, Span span, std::string message, std::string_view hint);
  [[noreturn]] void failExpecting(std::string_view wanted, std::string_view hint) const;
  void skipBrokenStatement(const Token& first, int64_t braceDepth);
  [[nodiscard]] bool atStatementStart() const;
  void noteHabit();
  void noteHabitInValue();
  [[nodiscard]] std::string hintForSuspect() const;

  // Statements.
  ast::Block block(std::string_view hint);
  void statement(ast::Block& block);
  decltype(ast::Statement::node) statementNode();
  ast::Expression header();
  static ast::Expression target(ast::Expression expression, std::string_view hint);
  decltype(ast::Statement::node) seed();
  decltype(ast::Statement::node) assignmentOrExpression();
  ast::AgentDeclaration agentDeclaration();
  ast::Decay decay();
  ast::Emit emit();
  ast::When when();
  ast::Block bodyOf(bool isLoop, std::string_view hint);
  bool acceptLoopWord(std::string_view word);
  ast::Reinforce reinforce();
  ast::ForEach forEach();
  ast::Operand optionalValue();
  ast::Attempt attempt();
  ast::Match match();
  ast::Weave weave();
  ast::Needs needs();
  Bounds bounds();
  ast::Test test();
  ast::Expect expectation();
  ast::Give give();
  ast::Take take();

  // Expressions.
  ast::Expression expression(int minPrecedence = 1);
  ast::Operand operand();
  [[nodiscard]] int precedenceHere() const;
  ast::Expression unary();
  virtual ast::Expression operandOfNot();
  ast::Expression postfix();
  ast::Expression field();
  ast::Expression primary();
  std::optional<ast::Literal> literal();
  ast::Expression parenthesized();
  ast::Expression string(std::string_view hint);
  std::vector<ast::Expression> expressionList(TokenKind closer, std::string_view hint);
  ast::Expression index(std::string_view hint);
  ast::MeshLiteral meshLiteral();
  virtual ast::Expression meshKey();
  ast::Agent agent();
  ast::Parameter parameter();

  // Patterns.
  ast::Destructuring destructuring();
  ast::Pattern pattern(std::vector<ast::Name>& names);
  ast::Pattern binding(std::vector<ast::Name>& names);
  ast::ListPattern listPattern(std::vector<ast::Name>& names);
  ast::MeshPattern meshPattern(std::vector<ast::Name>& names);

 private:
  const Source& source_;
  CompileMeter& meter_;
  std::vector<Diagnostic>* errors_;
  Lexer lexer_;
  Token previous_;
  Token current_;
  Token next_;
  ast::Tree tree_;
  std::map<std::string_view, uint32_t> symbolsByText_;  // Ordered, so that no choice of names can make it slow.
  uint32_t nesting_ = 0;
  int64_t braceDepth_ = 0;  // Of blocks, meshes and interpolations, before `current_`.
  uint32_t lineStart_ = 0;  // The latest statement that started a line.
  Lines lines_ = Lines::Separate;
  bool isInLoop_ = false;
  std::optional<Token> suspect_;  // A word such as `if` that started a statement on this line.
};

}  // namespace myxo
