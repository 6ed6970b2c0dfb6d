// ast.h: the syntax tree. Whatever can be long without being nested (a sum, a pipeline, `otherwise when`) is a flat
// list, so the parser's nesting limit also bounds every walk of the tree.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/source.h"
#include "myxo/syntax/bounds.h"
#include "myxo/syntax/token.h"
#include "myxo/syntax/type.h"

namespace myxo::ast {

struct Expression;
struct Statement;
struct Pattern;
using Operand = std::unique_ptr<Expression>;

// One occurrence of a name. Where a parse that recovers from errors found none, its text is empty.
struct Name {
  uint32_t symbol = 0;  // Indexes `Tree::symbols`.
  uint32_t id = 0;      // Unique in the tree, so that later stages can keep tables beside it.
  Span span;
};

struct Block {
  uint32_t id = 0;
  Span span;
  std::vector<Statement> statements;
};

// Expressions.

// `void`, `live` or `dead`, a number, or a string with no interpolation.
struct Literal {
  std::variant<std::monostate, bool, double, std::string> value;
};

struct Interpolation {
  std::vector<Expression> parts;
};

struct ListLiteral {
  std::vector<Expression> items;
};

struct MeshLiteral {
  std::vector<Expression> keys;
  std::vector<Expression> values;
};

struct Parameter {
  Name name;
  Type type = Type::Any;
  Operand fallback;
  bool isRest = false;
};

struct Agent {
  std::vector<Parameter> parameters;
  uint32_t requiredCount = 0;  // Up to the last parameter that has no default.
  Span signature;              // The parameters, with their brackets.
  Type resultType = Type::Any;
  Block body;

  [[nodiscard]] bool hasRest() const { return !parameters.empty() && parameters.back().isRest; }
};

// `not`, `-` or `gather`; or `spawn` or `dispatch`, whose operand is a postfix expression that ends in a call.
struct Unary {
  TokenKind op;
  Operand operand;
};

// Operators of one precedence, applied from left to right: `operators[i]` stands before `operands[i + 1]`.
// `not in` is one operator, of the kind Not.
struct Chain {
  std::vector<Expression> operands;
  std::vector<Token> operators;

  [[nodiscard]] TokenKind kind() const { return operators.front().kind; }
};

// A call's arguments, or an index as the only argument. `.key` is the index `["key"]`.
struct Suffix {
  bool isCall = false;
  Span span;
  std::vector<Expression> arguments;
};

struct Postfix {
  Operand base;
  std::vector<Suffix> suffixes;
};

// An error node: it stands where a parse that recovers from errors found no value. Nothing compiles or formats one.
struct Invalid {};

struct Expression {
  Span span;
  std::variant<Literal, Name, Interpolation, ListLiteral, MeshLiteral, Agent, Unary, Chain, Postfix, Invalid> node;

  template <typename Node>
  [[nodiscard]] const Node* as() const {
    return std::get_if<Node>(&node);
  }
};

// Patterns.

struct Wildcard {};

struct ListPattern {
  std::vector<Pattern> items;
  bool hasRest = false;  // Then the last item takes the rest.
};

struct MeshPattern {
  std::vector<std::string> keys;
  std::vector<Pattern> values;
};

struct Pattern {
  Span span;
  std::variant<Wildcard, Name, Literal, ListPattern, MeshPattern> node;
};

// A whole pattern, with the names that it binds.
struct Destructuring {
  Pattern pattern;
  std::vector<Name> names;
};

// Statements.

struct Seed {
  Name name;
  Type type = Type::Any;
  Expression value;
};

struct SeedPattern {
  Destructuring target;
  Expression value;
};

struct AgentDeclaration {
  Name name;
  Agent agent;
};

// The target of these two is a name, or a postfix expression that ends in an index.
struct Assign {
  Expression target;
  Token op;  // `=`, or a compound assignment such as `+=`.
  Expression value;
};

struct Decay {
  Expression target;
};

struct Emit {
  std::vector<Expression> values;
};

struct Branch {
  Operand condition;  // Null for a final `otherwise`.
  Block body;
};

struct When {
  std::vector<Branch> branches;
};

struct Reinforce {
  Expression subject;
  bool isCounted = false;
  Block body;
};

struct ForEach {
  std::vector<Name> names;  // One, or two: for a mesh's keys and values, or for the two items of each pair.
  Expression subject;
  Block body;
};

// These two stand only in a loop of their own agent or test.
struct Break {};
struct Continue {};

struct Report {
  Operand value;  // May be null.
};

struct Fail {
  Operand value;  // May be null.
};

struct Attempt {
  Block body;
  Name error;
  Block rescue;
};

struct Arm {
  Destructuring target;
  Block body;
};

struct Match {
  Expression subject;
  std::vector<Arm> arms;
};

struct Weave {
  Expression path;
  std::optional<Name> alias;
  std::vector<Name> grants;
};

struct Expose {
  Name name;
};

struct Need {
  Name name;
  Bounds bounds;
  Span span;
};

struct Needs {
  std::vector<Need> needs;
};

struct Test {
  Expression title;
  Block body;
};

struct Expect {
  enum class Form : uint8_t { Live, Is, IsNot, ToFail };
  Form form = Form::Live;
  Expression subject;
  Operand other;  // What follows `is`, `is not` or `with`.
};

struct Give {
  Expression item;
  Expression channel;
};

struct Take {
  Name name;
  Expression channel;
};

struct Yield {};

struct Statement {
  Span span;
  std::variant<Expression, Seed, SeedPattern, AgentDeclaration, Assign, Decay, Emit, When, Reinforce, ForEach, Report,
               Fail, Attempt, Match, Weave, Expose, Needs, Test, Expect, Give, Take, Yield, Break, Continue>
      node;
};

struct Symbol {
  std::string_view text;   // Points into the source.
  bool isDecayed = false;  // Somewhere in the file.
};

struct Tree {
  Block body;
  std::vector<Symbol> symbols;
  std::vector<Span> broken;  // The stretches around syntax errors, in order. The tree may misread them.
  uint32_t nameCount = 0;
  uint32_t blockCount = 0;

  [[nodiscard]] std::string_view text(const Name& name) const { return symbols[name.symbol].text; }
};

}  // namespace myxo::ast
