// The compiler's literals, arithmetic and indexing.
#include <algorithm>
#include <cmath>
#include <set>

#include "base/overloaded.h"
#include "myxo/compiler/compiler.h"

namespace myxo {
namespace {

// A long list literal is built this many items at a time, so that it needs few registers.
constexpr size_t kItemsAtOnce = 64;

Op withRegister(TokenKind op) {
  switch (op) {
    case TokenKind::Plus: return Op::Add;
    case TokenKind::Minus: return Op::Subtract;
    case TokenKind::Star: return Op::Multiply;
    case TokenKind::Slash: return Op::Divide;
    default: return Op::Remainder;
  }
}

std::optional<Op> withConstantOnRight(TokenKind op, Value constant) {
  if (op == TokenKind::Plus) return Op::AddK;
  if (!constant.isNumber()) return std::nullopt;
  const double number = constant.number();
  if (op == TokenKind::Minus) return Op::SubtractK;
  if (op == TokenKind::Star) return Op::MultiplyK;
  if (op == TokenKind::Slash && number != 0) return Op::DivideK;
  if (op == TokenKind::Percent && number >= 1 && number == std::floor(number)) return Op::RemainderK;
  return std::nullopt;
}

std::optional<Op> withConstantOnLeft(TokenKind op) {
  if (op == TokenKind::Plus) return Op::AddK;
  if (op == TokenKind::Minus) return Op::SubtractFromK;
  if (op == TokenKind::Star) return Op::MultiplyK;
  return std::nullopt;
}

bool cannotChangeData(const ast::Expression& expression) {
  return expression.as<ast::Literal>() || expression.as<ast::Name>();
}

}  // namespace

void Compiler::into(const ast::Expression& expression, Register target) {
  const Span span = expression.span;
  if (const std::optional<Value> constant = constantOf(expression)) return code().at(span).load(target, *constant);
  const RegisterScope temporaries(code());
  if (const auto* name = expression.as<ast::Name>()) {
    read(*name, target);
  } else if (const auto* suffixed = expression.as<ast::Postfix>()) {
    postfix(*suffixed, suffixed->suffixes.size(), target);
  } else if (const auto* items = expression.as<ast::ListLiteral>()) {
    code().at(span);
    list(items->items, target);
  } else if (const auto* entries = expression.as<ast::MeshLiteral>()) {
    code().at(span);
    mesh(*entries, target);
  } else if (const auto* anonymous = expression.as<ast::Agent>()) {
    agent(*anonymous, "", span, target);
  } else if (const auto* interpolation = expression.as<ast::Interpolation>()) {
    const Register first = textsInRow(interpolation->parts);
    code().at(span).emit(Op::Concat, target, first, static_cast<uint32_t>(interpolation->parts.size()));
  } else if (const auto* prefixed = expression.as<ast::Unary>()) {
    unary(*prefixed, span, target);
  } else if (const auto* chain = expression.as<ast::Chain>()) {
    switch (chain->kind()) {
      case TokenKind::Pipe: return pipeline(*chain, target);
      case TokenKind::In:
      case TokenKind::Not: return membership(*chain, target);
      case TokenKind::And:
      case TokenKind::Or: return shortCircuit(*chain, target);
      default: break;
    }
    if (!isComparison(chain->kind())) return arithmetic(*chain, target);
    comparisons(*chain, chain->operators.size(), target);
  }
}

Register Compiler::operand(const ast::Expression& expression) {
  const std::optional<Register> own = registerOf(expression);
  return own ? *own : operand(expression, code().reserve());
}

Register Compiler::operand(const ast::Expression& expression, Register scratch) {
  if (const std::optional<Register> own = registerOf(expression)) return *own;
  into(expression, scratch);
  return scratch;
}

// Into new registers, side by side. Returns the first.
Register Compiler::inRow(Expressions expressions) {
  const Register first = code().firstFree();
  for (const ast::Expression& expression : expressions) into(expression, code().reserve());
  return first;
}

// Each part shows as it was when evaluated. That takes an instruction only if a later part could change it.
Register Compiler::textsInRow(Expressions parts) {
  size_t changing = parts.size();
  while (changing > 0 && cannotChangeData(parts[changing - 1])) --changing;
  const Register first = code().firstFree();
  for (size_t i = 0; i < parts.size(); ++i) {
    const Register part = code().reserve();
    into(parts[i], part);
    if (i + 1 < changing && !parts[i].as<ast::Literal>()) code().at(parts[i].span).emit(Op::ToText, part);
  }
  return first;
}

std::optional<Value> Compiler::constantOf(const ast::Expression& expression) {
  if (const auto* literal = expression.as<ast::Literal>()) return valueOf(*literal);
  if (const Value builtin = trustedBuiltin(expression); !builtin.isAbsent()) return builtin;
  const auto* unary = expression.as<ast::Unary>();
  if (!unary || unary->op != TokenKind::Minus || !unary->operand->as<ast::Literal>()) return std::nullopt;
  const std::optional<double> negated = numberOf(*unary->operand);
  return negated ? std::optional(Value(-*negated)) : std::nullopt;
}

std::optional<double> Compiler::numberOf(const ast::Expression& expression) {
  const std::optional<Value> constant = constantOf(expression);
  return constant && constant->isNumber() ? std::optional(constant->number()) : std::nullopt;
}

Value Compiler::valueOf(const ast::Literal& literal) {
  return std::visit(Overloaded{
                        [](std::monostate) { return Value(); },
                        [](bool live) { return Value::fromBool(live); },
                        [](double number) { return Value(number); },
                        [&](const std::string& string) { return text(string); },
                    },
                    literal.value);
}

void Compiler::unary(const ast::Unary& unary, Span span, Register target) {
  if (unary.op == TokenKind::Minus) {
    const Register negated = operand(*unary.operand, target);
    code().at(span).emit(Op::Negate, target, negated);
  } else if (unary.op == TokenKind::Not) {
    Label ifDead;
    jumpIf(*unary.operand, true, ifDead);
    booleanFrom(ifDead, target);
  } else if (unary.op == TokenKind::Gather) {
    into(*unary.operand, target);
    code().at(span).emit(Op::Gather, target);
  } else {
    deferredCall(unary, span, target);
  }
}

void Compiler::list(Expressions items, Register target) {
  Op op = Op::NewList;
  do {
    const RegisterScope temporaries(code());
    const size_t count = std::min(items.size(), kItemsAtOnce);
    code().emit(op, target, inRow(items.first(count)), static_cast<uint32_t>(count));
    items = items.subspan(count);
    op = Op::AddItems;
  } while (!items.empty());
}

void Compiler::mesh(const ast::MeshLiteral& mesh, Register target) {
  code().emitWide(Op::NewMesh, target, static_cast<uint32_t>(mesh.keys.size()));
  std::set<uint64_t> seenKeys;
  bool keysAreKnown = true;
  for (size_t i = 0; i < mesh.keys.size(); ++i) {
    const RegisterScope temporaries(code());
    const ast::Expression& key = mesh.keys[i];
    const std::optional<Value> constant = constantOf(key);
    if (constant && constant->isString()) {
      const bool isNew = keysAreKnown && seenKeys.insert(constant->bits()).second;
      const Register value = operand(mesh.values[i]);
      code().at(key.span).emitConstant(isNew ? Op::AddField : Op::SetField, target, value, *constant);
    } else {
      keysAreKnown = false;
      const Register computed = operand(key);
      const Register value = operand(mesh.values[i]);
      code().at(key.span).emit(Op::SetIndex, target, computed, value);
    }
  }
}

void Compiler::arithmetic(const ast::Chain& chain, Register target) {
  size_t next = 0;
  Register left = target;
  const std::optional<double> leading = numberOf(chain.operands[0]);
  if (const std::optional<Op> op = withConstantOnLeft(chain.operators[0].kind); op && leading) {
    const Register right = operand(chain.operands[1], target);
    code().at(chain.operators[next++].span).emitConstant(*op, target, right, *leading, 1);
  } else {
    left = operand(chain.operands[0], target);
  }
  for (; next < chain.operators.size(); ++next, left = target)
    operation(chain.operators[next], left, chain.operands[next + 1], target);
}

// One arithmetic operator.
void Compiler::operation(Token op, Register left, const ast::Expression& right, Register target) {
  const RegisterScope temporaries(code());
  const Value constant = constantOf(right).value_or(Value::absent());
  if (const std::optional<Op> fused = withConstantOnRight(op.kind, constant); fused && !constant.isAbsent()) {
    code().at(op.span).emitConstant(*fused, target, left, constant);
  } else {
    const Register computed = left == target ? operand(right) : operand(right, target);
    code().at(op.span).emit(withRegister(op.kind), target, left, computed);
  }
}

void Compiler::getIndex(Register subject, const ast::Expression& index, Span span, Register target) {
  const RegisterScope temporaries(code());
  const Value constant = constantOf(index).value_or(Value());
  const double number = constant.number();
  if (constant.isString()) {
    code().at(span).emitConstant(Op::GetField, target, subject, constant);
  } else if (number >= 0 && number <= UINT16_MAX && number == std::floor(number)) {
    code().at(span).emit(Op::GetItem, target, subject, static_cast<uint32_t>(number));
  } else {
    const Register computed = operand(index);
    code().at(span).emit(Op::GetIndex, target, subject, computed);
  }
}

void Compiler::setIndex(Register subject, const ast::Expression& index, Register value, Span span) {
  const Value constant = constantOf(index).value_or(Value());
  if (constant.isString()) return code().at(span).emitConstant(Op::SetField, subject, value, constant);
  const Register computed = operand(index);
  code().at(span).emit(Op::SetIndex, subject, computed, value);
}

}  // namespace myxo
