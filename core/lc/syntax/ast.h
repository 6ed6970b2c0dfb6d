// ast.h: a parsed contract and a parsed flow.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/source.h"
#include "lc/syntax/type.h"

namespace myxo::lc {

// A name or a string, and where it stands.
struct Label {
  std::string text;
  Span span;
};

// Expressions and statements share one shape, so the interpreter can keep its place in either as a node and a count.
struct Node {
  enum class Kind : uint8_t {
    Literal,   // `type`, with `number` or `text`.
    Name,      // `text`.
    Array,     // The items.
    Member,    // The subject; `text` is the field.
    Index,     // The subject and the index.
    Call,      // The callee, then the arguments.
    Unary,     // The operand; `text` is the operator.
    Await,     // The operand.
    Binary,    // The two operands; `text` is the operator.
    Assign,    // The value; `text` is the name.
    Evaluate,  // An expression whose value is dropped.
    If,        // The condition, a Block, and perhaps a Block or an If.
    While,     // The condition and a Block.
    For,       // The list and a Block; `text` is the name.
    Return,    // Perhaps a value.
    Continue,
    Limit,   // Literals, each with a `label`.
    Policy,  // The value.
    Block,   // The statements.
  };

  Kind kind = Kind::Block;
  Span span;
  std::string text;
  std::vector<Node> children;
  Type type = Type::None;
  double number = 0;
  Label label;  // Of a named argument or a budget.
  uint32_t height = 1;
};

struct Gate {
  Label name;
  Label evaluator;
  bool isHard = false;
};

struct Contract {
  Label name;
  Label version;
  std::vector<Node> targets;  // Each has its key as its `label`.
  std::string description;
  std::vector<Label> artifacts;
  std::optional<Label> group;
  std::vector<Gate> gates;
  std::vector<Label> unsupported;  // Sections that parse but have no meaning here.
};

struct Flow {
  Label name;
  Label group;
  Node body;
};

}  // namespace myxo::lc
