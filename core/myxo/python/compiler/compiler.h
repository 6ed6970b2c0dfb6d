// compiler.h: Python's tree to bytecode. Its files have the names and functions, the expressions, and the statements.
//
// An expression is compiled into the topmost register, so a call can put its arguments above it.
#pragma once

#include <deque>
#include <initializer_list>
#include <memory>
#include <vector>

#include "myxo/compiler/assembler.h"
#include "myxo/python/builtins/registry.h"
#include "myxo/python/syntax/scopes.h"

namespace myxo::python {

// A script, parsed and resolved.
struct Analysis {
  // Throws a Diagnostic.
  Analysis(std::string_view source, Author author, CompileMeter& meter);

  Tree tree;
  Scopes scopes;
};

// Throws a Diagnostic.
std::unique_ptr<Program> compile(const Source& source, CompileMeter& meter);

// What a script means by the name unless it or the host says otherwise. Null if nothing.
inline const Builtin* visibleBuiltin(std::string_view name) {
  return name.starts_with('_') ? nullptr : functionNamed(name);
}

class Compiler {
 public:
  explicit Compiler(CompileMeter& meter) : meter_(meter) {}

  std::unique_ptr<Program> run(const Analysis& script);

 private:
  enum class Leaving : uint8_t { Normally, Raise, Return, Break, Continue };

  // A loop, or a `try` with a `finally`, that a jump out of must deal with.
  struct Enclosure {
    bool isLoop = false;
    Label exit;  // Past the loop, or the start of the `finally`.
    Label next;
    Register reason = 0;  // Holds the Leaving that a `finally` interrupts. The next holds its value.
    std::array<bool, 5> isLeftBy{};
  };

  // A function that is being compiled.
  struct Unit {
    Assembler code;
    Unit* outer = nullptr;
    const Scope* scope = nullptr;
    bool isGenerator = false;
    std::map<const Variable*, uint32_t> captures;
    std::vector<Enclosure*> enclosures;
    std::vector<Register> exceptions;                // Those being handled.
    std::vector<std::pair<Form, Register>> results;  // Of the comprehensions under way.
  };

  // Code that may not run. What it binds is not surely bound after it.
  class Branch {
   public:
    explicit Branch(Compiler& compiler) : bound_(compiler.surelyBound_), size_(bound_.size()) {}
    Branch(const Branch&) = delete;
    Branch& operator=(const Branch&) = delete;
    ~Branch() {
      for (; bound_.size() > size_; bound_.pop_back()) bound_.back()->isSurelyBound = false;
    }

   private:
    std::vector<Variable*>& bound_;
    size_t size_;
  };

  Assembler& code() { return unit_->code; }
  Assembler& at(const Node& node) { return code().at(spanOf(node)); }
  // A builtin's own source is not the script's, so all of it stands where the script first needed it.
  [[nodiscard]] Span spanOf(const Node& node) const { return builtinSpan_.value_or(node.span); }
  Value text(std::string_view bytes) { return program_->strings.intern(bytes); }

  // Names and functions.
  Value use(const Builtin& builtin, const Node& node);
  uint32_t useMember(const Node& attribute);
  Value valueInBuiltins(const Node& name);
  uint32_t globalSlot(std::string_view name);
  uint32_t captureIndex(Unit& unit, const Variable& variable);
  [[nodiscard]] static bool isInRegister(const Node& node) {
    return node.form == Form::Name && node.variable && !node.variable->isCaptured;
  }
  void noteBound(Variable& variable);
  void requireBound(const Node& name, Register value);
  void read(const Node& name, Register target);
  void write(const Node& name, Register value, bool isTemporary = false);
  void openScope(Scope& scope);
  uint32_t function(const Node& node, Register defaults);
  void closure(const Node& node, Register target);
  void body(const Node& node);
  void import(const Node& node, Register target);

  // Expressions.
  Register fresh(const Node& node);
  Register operand(const Node& node);
  void into(const Node& node, Register target);
  Register intrinsic(std::string_view name, const Node& node, std::initializer_list<Register> arguments);
  void binary(const Node& node, std::string_view op, Register target, Register left, Register right);
  void logical(const Node& node, Register target);
  void jumpWhen(bool wanted, const Node& condition, Label& label);
  void jumpUnlessHolds(const Node& comparand, Register left, Register right, Label& label);
  void comparison(const Node& node, Label& ifFalse);
  void sequence(std::span<Node* const> items, const Node& node, Register target);
  void display(const Node& node, Register target);
  void dict(const Node& node, Register target);
  void call(const Node& node, Register target);
  void spreadCall(const Node& node, Register target);
  Register subscript(const Node& node);
  void getItem(const Node& node, Register target, Register subject, Register key);
  void setItem(const Node& node, Register subject, Register key, Register value);
  void comprehension(const Node& node, Register target);

  // Statements.
  void statement(const Node& node);
  void branch(const Node* block);
  void assign(const Node& target, Register value, bool isTemporary = false);
  void unpack(const Node& target, Register value);
  void assignment(const Node& node);
  void update(const Node& node);
  void remove(const Node& target);
  void collect(const Node& node);
  void conditional(const Node& node);
  void loopBody(const Node& block, Enclosure& loop);
  void whileLoop(const Node& node);
  void forLoop(const Node& node);
  void leave(Leaving how, const Node& node, Register value = 0);
  void attempt(const Node& node);
  void finally(const Node& node);

  CompileMeter& meter_;
  std::unique_ptr<Program> program_ = std::make_unique<Program>();
  Unit* unit_ = nullptr;
  std::vector<Variable*> surelyBound_;
  std::deque<std::pair<const Builtin*, Span>> wanted_;  // Builtins in Python, still to compile.
  std::optional<Span> builtinSpan_;
};

}  // namespace myxo::python
