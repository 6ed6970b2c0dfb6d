#include "myxo/compiler/compiler.h"

#include <algorithm>
#include <utility>

#include "myxo/bytecode/builtin.h"
#include "myxo/syntax/mistakes.h"

namespace myxo {

Compiler::Compiler(const ast::Tree& tree, Variant variant, CompileMeter& meter)
    : tree_(tree),
      variant_(variant),
      meter_(meter),
      names_(resolve(tree, variant, meter)),
      registers_(names_.variables.size(), kNone),
      globalSlots_(tree.symbols.size(), kNone),
      trustedBuiltins_(tree.symbols.size(), Value::absent()) {
  // `strength` can see how often a builtin was read, so it must really be read.
  const bool asksStrength = std::ranges::count(tree.symbols, "strength", &ast::Symbol::text) > 0;
  if (!variant.trustsBuiltins || names_.weavesIntoGlobals || asksStrength) return;
  for (size_t symbol = 0; symbol < tree.symbols.size(); ++symbol) {
    if (!names_.isGlobalRebound[symbol]) trustedBuiltins_[symbol] = builtinNamed(tree.symbols[symbol].text);
  }
}

std::unique_ptr<Program> Compiler::run() {
  Unit unit{.code = Assembler(program_->codeSize, meter_)};
  unit_ = &unit;
  openScope(tree_.body);
  program_->prototypes.emplace_back();
  statements(tree_.body);
  report(nullptr, tree_.body.statements.empty() ? Span{} : tree_.body.statements.back().span);
  program_->prototypes.front() = std::move(code().prototype());
  unit_ = nullptr;
  program_->compileBytes = meter_.bytes();
  return std::move(program_);
}

void Compiler::agent(const ast::Agent& agent, std::string_view name, Span span, Register target) {
  // On the heap, because agents nest and the stack is small.
  const auto unit = std::make_unique<Unit>(Unit{.code = Assembler(program_->codeSize, meter_),
                                                .outer = unit_,
                                                .depth = unit_->depth + 1,
                                                .name = name.empty() ? "anon" : name,
                                                .resultType = agent.resultType});
  unit_ = unit.get();
  const Scope* const outerScope = scope_;
  Prototype& prototype = code().at(span).prototype();
  prototype.name = unit->name;
  prototype.isAnonymous = name.empty();
  prototype.span = span;
  prototype.signature = agent.signature;
  prototype.hasRest = agent.hasRest();
  prototype.parameterCount = code().narrow(agent.parameters.size() - (prototype.hasRest ? 1 : 0));
  prototype.requiredCount = code().narrow(agent.requiredCount);

  Register passed = code().reserve(static_cast<uint32_t>(agent.parameters.size()));
  openScope(agent.body);
  for (const ast::Parameter& each : agent.parameters) parameter(each, passed++);
  statements(agent.body);
  report(nullptr, span);
  prototype.extraSteps = code().stepsForCodeSince(0);
  prototype.hasReport = unit->hasReport;
  prototype.endsInValue = std::ranges::any_of(finalExpressionsOf(agent.body),
                                              [this](const ast::Expression* last) { return isOnlyAValue(*last); });

  scope_ = outerScope;
  unit_ = unit->outer;
  code().at(span).emitWide(Op::Closure, target, static_cast<uint32_t>(program_->prototypes.size()));
  program_->prototypes.push_back(std::move(prototype));
}

// Whether its outermost operation has no effect, so that evaluating it is of no use unless something takes the value.
bool Compiler::isOnlyAValue(const ast::Expression& expression) const {
  if (const auto* chain = expression.as<ast::Chain>())
    return chain->kind() != TokenKind::Pipe && chain->kind() != TokenKind::And && chain->kind() != TokenKind::Or;
  if (const auto* unary = expression.as<ast::Unary>())
    return unary->op == TokenKind::Not || unary->op == TokenKind::Minus;
  const auto* postfix = expression.as<ast::Postfix>();
  if (!postfix || !postfix->suffixes.back().isCall) return true;
  const Value callee = postfix->suffixes.size() == 1 ? trustedBuiltin(*postfix->base) : Value::absent();
  return callee.isBuiltin() && builtinOf(callee).onlyGivesValue();
}

void Compiler::parameter(const ast::Parameter& parameter, Register passed) {
  if (parameter.fallback) {
    Label given;
    code().jump(Op::JumpIfPassed, given, passed);
    into(*parameter.fallback, passed);
    code().bind(given);
  }
  code().at(parameter.name.span);
  checkType(passed, parameter.type, Boundary::Parameter, tree_.text(parameter.name));

  // Memoization reads the arguments when the call ends, so a parameter that changes gets a register of its own.
  const Variable& variable = *referenceOf(parameter.name).variable;
  if (!isCell(variable)) registers_[variable.id] = variable.isRebound() ? code().reserve() : passed;
  seed(parameter.name, passed, parameter.type);
}

void Compiler::report(const ast::Operand& value, Span span) {
  const RegisterScope temporaries(code());
  const Register result = value ? operand(*value) : code().reserve();
  code().at(span);
  if (!value) code().load(result, Value());
  if (unit_->isInTest) return code().emit(Op::Expect, result, static_cast<uint32_t>(Expectation::NeverReport));
  checkType(result, unit_->resultType, Boundary::Result, unit_->name);
  for (const Register walk : unit_->walks) code().emit(Op::WalkEnd, walk);
  code().emit(Op::Return, result);
}

void Compiler::checkType(Register value, Type type, Boundary boundary, std::string_view name) {
  if (!variant_.isStrict || type == Type::Any) return;
  code().emitConstant(Op::CheckType, value, static_cast<uint32_t>(type), text(name), static_cast<uint32_t>(boundary));
}

}  // namespace myxo
