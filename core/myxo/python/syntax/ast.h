// ast.h: Python's syntax tree. The parser has already lowered definitions, assertions and comprehensions to these
// forms.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/compile_meter.h"
#include "base/source.h"
#include "myxo/object/value.h"

namespace myxo::python {

struct Scope;
struct Variable;

// After each are its parts. One marked `?` may be null.
enum class Form : uint8_t {
  Constant,       // `value`
  LargeInt,       // `text` is its digits in base 10
  Text,           // `text`
  Name,           // `text`
  Intrinsic,      // The builtin `text`, whatever the script has bound to that name
  Import,         // The module `text`: Name? of a member
  List,           // Items, each of which may be Starred
  Tuple,          // The same
  Set,            // The same
  Dict,           // Key? and value in turn. With no key, the value is spread
  Starred,        // Value
  Keyword,        // Value, named `text`. With no name it is spread
  Binary,         // Left, right; `text` is the operator
  Unary,          // Operand; the same
  Not,            // Operand
  And,            // Operands
  Or,             // Operands
  Comparison,     // The first operand, then Comparands
  Comparand,      // Operand; `text` is the operator
  Conditional,    // Condition, if true, if false
  Call,           // Callee, arguments
  Attribute,      // Subject; `text`
  Subscript,      // Subject, index
  Slice,          // Start, stop, step
  Walrus,         // Name, value
  Await,          // Value
  Yield,          // Value
  Function,       // Block, Parameters; `text` is its name
  Parameter,      // Name, default?
  Comprehension,  // The first iterable, Name that holds it, the empty result, For
  Collect,        // Value, or key and value, for the comprehension around it

  Block,     // Statements. Any expression is one
  Assign,    // Value, targets
  Update,    // Target, value; `text` is the operator
  Delete,    // Target
  Unbind,    // Name
  If,        // Condition and Block in turn, then any `else` Block
  While,     // Condition, Block, `else` Block?
  For,       // Iterable, target, Block, `else` Block?
  Break,     //
  Continue,  //
  Return,    // Value
  Raise,     // Exception?
  Try,       // Block, `else` Block?, Handlers
  Handler,   // Type?, Name?, Block
  Finally,   // Block, Block
  Global,    // `text`
  Nonlocal,  // `text`
};

struct Node {
  Form form = Form::Block;
  Span span;
  std::string_view text;
  std::vector<Node*> parts;
  Value value;
  uint32_t height = 1;  // It is limited, which bounds every recursion over the tree.

  bool isTarget = false;  // Of a Name.
  bool isAsync = false;   // These two, of a Function.
  bool isGenerator = false;
  bool isLoose = false;  // Of a Function made from a generator expression, whose `:=` binds outside it.
  uint8_t passing = 0;   // Of a Parameter: a Formal::Passing.

  // The resolver sets these. A Name with no variable is a global.
  Variable* variable = nullptr;
  Scope* scope = nullptr;

  Node& operator[](size_t index) const { return *parts[index]; }
};

struct Tree {
  std::deque<Node> nodes;
  std::deque<std::string> texts;
  Node* body = nullptr;
};

// Only the builtins' own source may `yield`, or `await` anywhere.
enum class Author : uint8_t { Script, Engine };

// Throws a Diagnostic.
void parse(std::string_view source, Author author, Tree& tree, CompileMeter& meter);

}  // namespace myxo::python
