// parser.h: the recursive-descent parser behind parse.h. Its parts are in parser.cpp (tokens and errors),
// parse_statements.cpp, parse_expressions.cpp and parse_patterns.cpp.
// When it recovers from errors, a rule that fails reports once and returns what it has. The tokens that it left are
// read as further statements, with no more reports until one clearly starts. A tool that reads a dialect and rewrites
// it as Myxo overrides the virtual rules.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/compile_meter.h"
#include "base/diagnostic.h"
#include "myxo/syntax/ast.h"
#include "myxo/syntax/lexer.h"

namespace myxo {

// What a word is there for, where neither its kind nor the tree says.
enum class Role : uint8_t {
  Plain,
  Keyword,  // A name that its statement makes one, such as `is`.
  Type,
  Key,
  Declares,
  Uses,
  Grants,
};

// What an editor learns from a parse, beside the tree.
struct EditorNotes {
  uint32_t caret = UINT32_MAX;                   // The name that holds this offset is still being typed.
  std::vector<std::string_view> wordsAtCaret;    // The keywords and types that could stand there.
  std::vector<std::pair<uint32_t, Role>> roles;  // By each word's offset.
};

class Parser {
 public:
  Parser(const Source& source, CompileMeter& meter, std::vector<Diagnostic>* errors)
      : Parser(source, source.text(), meter, errors) {}
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  virtual ~Parser() = default;

  ast::Tree file(EditorNotes* notes = nullptr);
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
  std::string textValue(const Token& token);
  bool accept(TokenKind kind);
  bool acceptWord(std::string_view word);
  bool expect(TokenKind kind, std::string_view hint);
  void expectWord(std::string_view word, std::string_view hint);
  void close(TokenKind kind, const Token& opener, std::string_view hint);
  [[nodiscard]] std::string_view text(const Token& token) const { return source_.text(token.span); }
  [[nodiscard]] Span since(Span start) const { return start.through(previous_.span); }
  ast::Name name(std::string_view hint);
  Type annotation();
  void requireDistinct(std::vector<ast::Name> names, std::string_view where);
  ast::Name nameAt(Span span);

  // Notes for an editor.
  [[nodiscard]] bool atCaret() const { return notes_ && at(TokenKind::Name) && current_.span.contains(notes_->caret); }
  void offer(std::string_view word);
  void offer(std::initializer_list<TokenKind> keywords);
  Token advanceAs(Role role);

  // Errors.
  void fail(std::string_view code, Span span, std::string message, std::string_view hint);
  void failExpecting(std::string_view wanted, std::string_view hint);
  [[nodiscard]] Diagnostic unexpected(std::string_view wanted, std::string_view hint) const;
  [[nodiscard]] bool isReporting() const { return !errors_ || (!isRecovering_ && errors_->size() < kMostDiagnostics); }
  [[nodiscard]] Span nothingHere() const { return {previous_.span.end, previous_.span.end}; }
  ast::Expression missing(std::string_view wanted, std::string_view hint);
  void markBroken(uint32_t begin);
  void resumeIfClear();
  [[nodiscard]] bool atStatementStart() const;
  void noteHabit();
  void noteHabitInValue();
  [[nodiscard]] std::string hintForSuspect() const;

  // Statements.
  ast::Block block(std::string_view hint);
  void statements(ast::Block& block);
  void statement(ast::Block& block);
  decltype(ast::Statement::node) statementNode();
  ast::Expression header();
  ast::Expression target(ast::Expression expression, std::string_view hint);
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
  int precedenceHere();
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
  uint32_t lineStart_ = 0;  // The latest statement that started a line.
  Lines lines_ = Lines::Separate;
  EditorNotes* notes_ = nullptr;
  bool isInLoop_ = false;
  bool isRecovering_ = false;
  uint32_t brokenFrom_ = 0;
  // The meshes and matches of this block that broke off before their `}`, which must not close the block.
  struct OpenBraces {
    uint32_t count = 0;
    uint32_t lineStart = 0;  // Of the statement that has the first.
  } openBraces_;
  std::optional<Token> suspect_;  // A word such as `if` that started a statement on this line.
};

}  // namespace myxo
