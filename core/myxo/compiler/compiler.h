// compiler.h: a syntax tree to register bytecode. Its parts are in compiler.cpp (files and agents),
// compile_names.cpp, compile_expressions.cpp, compile_conditions.cpp, compile_calls.cpp and compile_statements.cpp.
//
// A variable that a call could change lives in a cell, never in a register. So an operand may be read straight from
// its variable's register, whatever is evaluated after it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "myxo/compiler/assembler.h"
#include "myxo/compiler/resolver.h"
#include "myxo/compiler/script.h"
#include "myxo/syntax/ast.h"

namespace myxo {

class Compiler {
 public:
  Compiler(const ast::Tree& tree, Variant variant, CompileMeter& meter);

  // Throws a Diagnostic if the code would be too large.
  std::unique_ptr<Program> run();

 private:
  using Expressions = std::span<const ast::Expression>;
  static constexpr uint32_t kNone = UINT32_MAX;

  // Where `continue` and `break` go.
  struct Loop {
    Label next;
    Label done;
  };

  // An agent, or the top level, while it is being compiled.
  struct Unit {
    Assembler code;
    Unit* outer = nullptr;
    uint32_t depth = 0;
    std::string_view name;
    Type resultType = Type::Any;
    std::map<uint32_t, uint32_t> captures;  // By variable.
    std::vector<Register> walks;            // The snapshots of the loops around this point.
    Loop* loop = nullptr;                   // The innermost.
    bool isInTest = false;
    bool hasReport = false;
  };

  Assembler& code() { return unit_->code; }
  Value text(std::string_view text) { return program_->strings.intern(text); }

  // Files and agents.
  // An empty name is an anonymous agent's.
  void agent(const ast::Agent& agent, std::string_view name, Span span, Register target);
  [[nodiscard]] bool isOnlyAValue(const ast::Expression& expression) const;
  void parameter(const ast::Parameter& parameter, Register passed);
  void report(const ast::Operand& value, Span span);
  void checkType(Register value, Type type, Boundary boundary, std::string_view name);

  // Names.
  [[nodiscard]] const Reference& referenceOf(const ast::Name& name) const { return names_.references[name.id]; }
  [[nodiscard]] bool isCell(const Variable& variable) const;
  [[nodiscard]] bool isOwn(const Variable& variable) const { return variable.functionDepth == unit_->depth; }
  [[nodiscard]] std::optional<Register> registerOf(const ast::Expression& expression) const;
  [[nodiscard]] Value trustedBuiltin(const ast::Expression& expression) const;
  uint32_t globalSlot(const ast::Name& name);
  uint32_t captureIndex(Unit& unit, const Variable& variable);
  void openScope(const ast::Block& block);
  Register holderOf(const Variable& variable);
  template <typename OnCell, typename Otherwise>
  void withNearest(const ast::Name& name, OnCell onCell, Otherwise otherwise);
  void read(const ast::Name& name, Register target);
  void assign(const ast::Name& name, Register value);
  void decay(const ast::Name& name);
  Register placeForSeed(const ast::Name& name);
  void seed(const ast::Name& name, Register value, Type type = Type::Any);

  // Expressions. `target` may be overwritten before the expression is done, so it must not be a live variable.
  void into(const ast::Expression& expression, Register target);
  Register operand(const ast::Expression& expression);
  Register operand(const ast::Expression& expression, Register scratch);
  Register inRow(Expressions expressions);
  Register textsInRow(Expressions parts);
  std::optional<Value> constantOf(const ast::Expression& expression);
  std::optional<double> numberOf(const ast::Expression& expression);
  Value valueOf(const ast::Literal& literal);
  void unary(const ast::Unary& unary, Span span, Register target);
  void list(Expressions items, Register target);
  void mesh(const ast::MeshLiteral& mesh, Register target);
  void arithmetic(const ast::Chain& chain, Register target);
  void operation(Token op, Register left, const ast::Expression& right, Register target);
  void getIndex(Register subject, const ast::Expression& index, Span span, Register target);
  void setIndex(Register subject, const ast::Expression& index, Register value, Span span);

  // Conditions and patterns.
  void jumpIf(const ast::Expression& condition, bool wanted, Label& label);
  void jumpIfCompared(Register left, Token op, const ast::Expression& right, bool wanted, Label& label);
  Register comparisons(const ast::Chain& chain, size_t count, Register scratch);
  void booleanFrom(Label& ifDead, Register target);
  void shortCircuit(const ast::Chain& chain, Register target);
  Register test(const ast::Destructuring& target, Register subject, Label& mismatch);
  void test(const ast::Pattern& pattern, Register subject, Register& nextBound, Label& mismatch);

  // Calls.
  Register topmostFor(Register target);
  Register postfix(const ast::Postfix& postfix, size_t count, Register scratch);
  void membership(const ast::Chain& chain, Register target);
  void callBuiltin(Value builtin, std::initializer_list<Register> arguments, Span span, Register target);
  void pipeline(const ast::Chain& chain, Register target);
  void deferredCall(const ast::Unary& unary, Span span, Register target);
  uint32_t fiberStarter(uint32_t argumentCount, Span span);
  bool callDirectly(const ast::Expression& callee, Expressions arguments, bool isPiped, Span span, Register target);

  // Statements.
  void block(const ast::Block& block, std::span<const ast::Name> bound = {}, Register values = 0);
  void statements(const ast::Block& block);
  void chargeForLength(uint32_t start);
  void statement(const ast::Expression& expression, Span span);
  void statement(const ast::Seed& seed, Span span);
  void statement(const ast::SeedPattern& seed, Span span);
  void statement(const ast::AgentDeclaration& declaration, Span span);
  void statement(const ast::Assign& assign, Span span);
  void statement(const ast::Decay& decay, Span span);
  void statement(const ast::Emit& emit, Span span);
  void statement(const ast::When& when, Span span);
  void statement(const ast::Reinforce& reinforce, Span span);
  void statement(const ast::ForEach& forEach, Span span);
  void statement(const ast::Report& report, Span span);
  void statement(const ast::Fail& fail, Span span);
  void statement(const ast::Attempt& attempt, Span span);
  void statement(const ast::Match& match, Span span);
  void statement(const ast::Weave& weave, Span span);
  void statement(const ast::Expose& expose, Span span);
  void statement(const ast::Needs& needs, Span span);
  void statement(const ast::Test& test, Span span);
  void statement(const ast::Expect& expect, Span span);
  void statement(const ast::Give& give, Span span);
  void statement(const ast::Take& take, Span span);
  void statement(const ast::Yield& yield, Span span);
  void statement(const ast::Break&, Span);
  void statement(const ast::Continue&, Span);
  void update(const ast::Assign& assign);
  void loopBody(Loop& loop, const ast::Block& body, std::span<const ast::Name> bound = {}, Register values = 0);
  Register unpackPair(Register pair, Span span);
  Expressions rangeArguments(const ast::Expression& subject);
  void expectFailure(const ast::Expect& expect, Span span);

  const ast::Tree& tree_;
  Variant variant_;
  CompileMeter& meter_;
  Resolution names_;
  std::unique_ptr<Program> program_ = std::make_unique<Program>();
  Unit* unit_ = nullptr;
  const Scope* scope_ = nullptr;
  std::vector<Register> registers_;    // By variable.
  std::vector<uint32_t> globalSlots_;  // By symbol, as is the next.
  std::vector<Value> trustedBuiltins_;
  Register keptBelow_ = 0;  // Where the variables of the statement being compiled end.
};

}  // namespace myxo
