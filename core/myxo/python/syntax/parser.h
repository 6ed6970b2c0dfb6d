// parser.h: recursive descent over Python's tokens. Its three files have the tools, the expressions and the statements.
#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include "myxo/python/syntax/ast.h"
#include "myxo/python/syntax/lexer.h"

namespace myxo::python {

class Parser {
 public:
  Parser(std::string_view source, Author author, Tree& tree, CompileMeter& meter)
      : source_(source), author_(author), tree_(tree), meter_(meter), tokens_(tokenize(source, tree.texts, meter)) {}

  Node* file();

 private:
  // Counts one level of recursion for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(Parser& parser);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    uint32_t& depth_;
  };

  [[nodiscard]] const Token& peek(size_t ahead = 0) const {
    return tokens_[std::min(place_ + ahead, tokens_.size() - 1)];
  }
  const Token& take();
  // These three are for keywords and marks.
  [[nodiscard]] bool isAt(std::string_view text, size_t ahead = 0) const;
  bool accept(std::string_view text);
  void expect(std::string_view text);
  bool accept(TokenKind kind);
  [[nodiscard]] bool isAtName() const;
  [[nodiscard]] bool isAtExpression() const;
  [[nodiscard]] Span since(Span start) const { return start.through(tokens_[place_ - 1].span); }
  [[noreturn]] void failExpecting(std::string_view wanted) const;
  [[noreturn]] static void fail(Span span, std::string message, std::string hint);

  Node* make(Form form, Span span, std::initializer_list<Node*> parts = {}, std::string_view text = {});
  static void add(Node* whole, Node* part);
  Node* constant(Span span, Value value);
  Node* intrinsicCall(Span span, std::string_view name, std::initializer_list<Node*> arguments);
  Node* parameter(Node* name, Node* fallback = nullptr);
  Node* name();
  Node* asTarget(Node* node, bool mayBeStarred = false);

  Node* expressions();
  Node* starredOrNamed();
  Node* named();
  Node* expression();
  Node* logical(Form form);
  Node* negation();
  std::string_view comparisonOperator();
  Node* binary(size_t lowestLevel);
  Node* unary();
  Node* postfix();
  Node* attribute(Node* subject);
  Node* call(Node* callee);
  static bool isTaskStarter(std::string_view name) { return name == "gather" || name == "create_task"; }
  Node* deferred(Node* argument);
  Node* unionAsTuple(Node* types);
  Node* subscript();
  Node* atom();
  Node* number();
  Node* strings();
  void formatPieces(Node* joined);
  Node* display(Form form, std::string_view closer);
  Node* braces();
  Node* targets();
  Node* comprehension(Form form, Span start, Node* element, Node* value = nullptr);
  Node* lambda();
  void parameters(Node* function, std::string_view closer);

  void line(Node* block);
  Node* suite();
  Node* elseSuite() { return accept("else") ? suite() : nullptr; }
  Node* compound();
  Node* definition();
  Node* conditional();
  Node* attempt();
  Node* handler();
  Node* simple();
  Node* imports(Span start);
  Node* importAs(Node* value, Node* target);
  Node* importsFrom(Span start);
  std::string_view moduleName();
  Node* assignment();

  std::string_view source_;
  Author author_;
  Tree& tree_;
  CompileMeter& meter_;
  std::vector<Token> tokens_;
  size_t place_ = 0;
  uint32_t depth_ = 0;
  Node* function_ = nullptr;                 // The innermost.
  std::set<std::string_view> asyncioNames_;  // Bound to the module, or to its functions that start tasks.
};

}  // namespace myxo::python
