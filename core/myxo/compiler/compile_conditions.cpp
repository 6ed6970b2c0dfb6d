// The compiler's conditions and patterns: code that branches rather than yields a value.
#include <utility>

#include "myxo/compiler/compiler.h"

namespace myxo {
namespace {

// The jumps that one comparison can become.
struct Jumps {
  Op ifTrue;
  Op ifFalse;
  Op ifTrueOfConstant;
  Op ifFalseOfConstant;
  bool swapsRegisters = false;
};

Jumps jumpsFor(TokenKind op) {
  using enum Op;
  switch (op) {
    case TokenKind::Equal: return {JumpIfEqual, JumpUnlessEqual, JumpIfEqualK, JumpUnlessEqualK};
    case TokenKind::NotEqual: return {JumpUnlessEqual, JumpIfEqual, JumpUnlessEqualK, JumpIfEqualK};
    case TokenKind::Less: return {JumpIfLess, JumpUnlessLess, JumpIfLessK, JumpUnlessLessK};
    case TokenKind::LessEqual: return {JumpIfAtMost, JumpUnlessAtMost, JumpIfAtMostK, JumpUnlessAtMostK};
    case TokenKind::Greater: return {JumpIfLess, JumpUnlessLess, JumpIfGreaterK, JumpUnlessGreaterK, true};
    default: return {JumpIfAtMost, JumpUnlessAtMost, JumpIfAtLeastK, JumpUnlessAtLeastK, true};
  }
}

}  // namespace

// Jumps if the condition's truth is `wanted`, and otherwise goes on.
void Compiler::jumpIf(const ast::Expression& condition, bool wanted, Label& label) {
  const RegisterScope temporaries(code());
  const auto* unary = condition.as<ast::Unary>();
  const auto* chain = condition.as<ast::Chain>();
  const TokenKind op = chain ? chain->operators.back().kind : TokenKind::End;

  if (const std::optional<Value> constant = constantOf(condition)) {
    if (isTruthy(*constant) == wanted) code().at(condition.span).jump(Op::Jump, label);
  } else if (unary && unary->op == TokenKind::Not) {
    jumpIf(*unary->operand, !wanted, label);
  } else if (chain && (op == TokenKind::And || op == TokenKind::Or)) {
    const bool decisive = op == TokenKind::Or;
    Label decidedOtherwise;
    for (size_t i = 0; i < chain->operators.size(); ++i) {
      jumpIf(chain->operands[i], decisive, decisive == wanted ? label : decidedOtherwise);
    }
    jumpIf(chain->operands.back(), wanted, label);
    code().bind(decidedOtherwise);
  } else if (chain && isComparison(op)) {
    const Register left = comparisons(*chain, chain->operators.size() - 1, code().reserve());
    jumpIfCompared(left, chain->operators.back(), chain->operands.back(), wanted, label);
  } else {
    const Register value = operand(condition);
    code().at(condition.span).jump(wanted ? Op::JumpIf : Op::JumpUnless, label, value);
  }
}

void Compiler::jumpIfCompared(Register left, Token op, const ast::Expression& right, bool wanted, Label& label) {
  const RegisterScope temporaries(code());
  const Jumps jumps = jumpsFor(op.kind);
  if (const std::optional<double> number = numberOf(right)) {
    const Op jump = wanted ? jumps.ifTrueOfConstant : jumps.ifFalseOfConstant;
    return code().at(op.span).jumpConstant(jump, label, left, 0, *number);
  }
  Register other = operand(right);
  if (jumps.swapsRegisters) std::swap(left, other);
  code().at(op.span).jump(wanted ? jumps.ifTrue : jumps.ifFalse, label, left, other);
}

// The value of the chain's first `count` comparisons: with none, its first operand.
Register Compiler::comparisons(const ast::Chain& chain, size_t count, Register scratch) {
  Register left = operand(chain.operands[0], scratch);
  for (size_t i = 0; i < count; ++i, left = scratch) {
    Label ifDead;
    jumpIfCompared(left, chain.operators[i], chain.operands[i + 1], false, ifDead);
    booleanFrom(ifDead, scratch);
  }
  return left;
}

void Compiler::booleanFrom(Label& ifDead, Register target) {
  Label done;
  code().load(target, Value::fromBool(true));
  code().jump(Op::Jump, done);
  code().bind(ifDead);
  code().load(target, Value::fromBool(false));
  code().bind(done);
}

void Compiler::shortCircuit(const ast::Chain& chain, Register target) {
  Label done;
  for (size_t i = 0; i < chain.operators.size(); ++i) {
    into(chain.operands[i], target);
    code().jump(chain.operators[i].kind == TokenKind::Or ? Op::JumpIf : Op::JumpUnless, done, target);
  }
  into(chain.operands.back(), target);
  code().bind(done);
}

// Binds nothing: the values for the pattern's names go to new registers, of which it returns the first.
Register Compiler::test(const ast::Destructuring& target, Register subject, Label& mismatch) {
  const Register first = code().at(target.pattern.span).reserve(static_cast<uint32_t>(target.names.size()));
  Register nextBound = first;
  test(target.pattern, subject, nextBound, mismatch);
  return first;
}

void Compiler::test(const ast::Pattern& pattern, Register subject, Register& nextBound, Label& mismatch) {
  const RegisterScope temporaries(code());
  const Register part = code().at(pattern.span).reserve();
  const auto placeFor = [&](const ast::Pattern& inner) {
    return std::holds_alternative<ast::Name>(inner.node) ? nextBound : part;
  };

  if (std::holds_alternative<ast::Name>(pattern.node)) {
    code().move(nextBound++, subject);
  } else if (const auto* literal = std::get_if<ast::Literal>(&pattern.node)) {
    const Value constant = valueOf(*literal);
    if (constant.isNumber()) return code().jumpConstant(Op::JumpUnlessEqualK, mismatch, subject, 0, constant);
    code().load(part, constant);
    code().jump(Op::JumpUnlessEqual, mismatch, subject, part);
  } else if (const auto* list = std::get_if<ast::ListPattern>(&pattern.node)) {
    const auto fixed = static_cast<uint32_t>(list->items.size() - (list->hasRest ? 1 : 0));
    code().jump(list->hasRest ? Op::JumpUnlessLongList : Op::JumpUnlessList, mismatch, subject, fixed);
    for (uint32_t i = 0; i < list->items.size(); ++i) {
      if (std::holds_alternative<ast::Wildcard>(list->items[i].node)) continue;
      const Register item = placeFor(list->items[i]);
      code().emit(i < fixed ? Op::GetItem : Op::GetRest, item, subject, i);
      test(list->items[i], item, nextBound, mismatch);
    }
  } else if (const auto* mesh = std::get_if<ast::MeshPattern>(&pattern.node)) {
    code().jump(Op::JumpUnlessMesh, mismatch, subject);
    for (size_t i = 0; i < mesh->keys.size(); ++i) {
      const Register value = placeFor(mesh->values[i]);
      code().jumpConstant(Op::JumpUnlessKey, mismatch, subject, value, text(mesh->keys[i]));
      test(mesh->values[i], value, nextBound, mismatch);
    }
  }
}

}  // namespace myxo
