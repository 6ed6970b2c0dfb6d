// The parser's expressions.
#include <utility>

#include "base/number_text.h"
#include "base/text.h"
#include "myxo/syntax/parser.h"

namespace myxo {

using enum TokenKind;

int Parser::precedenceHere() {
  offer({Or, And, In});
  if (at(Not) && next_.kind == In) return precedenceOf(In);
  return at(Minus) && !atContinuation(Minus) ? 0 : precedenceOf(current_.kind);
}

ast::Expression Parser::expression(int minPrecedence) {
  const Span start = current_.span;
  ast::Expression left = unary();
  for (int precedence = precedenceHere(); precedence >= minPrecedence; precedence = precedenceHere()) {
    ast::Chain chain;
    chain.operands.reserve(2);
    chain.operands.push_back(std::move(left));
    while (precedenceHere() == precedence) {
      Token& op = chain.operators.emplace_back(advance());
      if (op.kind == Not) op.span = op.span.through(advance().span);
      chain.operands.push_back(expression(precedence + 1));
    }
    left = {since(start), std::move(chain)};
  }
  return left;
}

ast::Operand Parser::operand() { return std::make_unique<ast::Expression>(expression()); }

ast::Expression Parser::unary() {
  offer({Not, Gather, Spawn, Dispatch, Agent});
  const bool takesCall = at(Spawn) || at(Dispatch);
  if (!takesCall && !at(Not) && !at(Minus) && !at(Gather)) return postfix();
  const Nested nested(*this, lines_);
  const Token op = advance();
  auto inner = std::make_unique<ast::Expression>(op.kind == Not ? operandOfNot() : unary());
  if (const auto* call = inner->as<ast::Postfix>(); takesCall && (!call || !call->suffixes.back().isCall)) {
    fail("unexpected-token", inner->span, concat({quote(text(op)), " needs a call"}),
         concat({"write `", text(op), " f(a, b)`"}));
  }
  return {since(op.span), ast::Unary{op.kind, std::move(inner)}};
}

// `not` covers a whole comparison.
ast::Expression Parser::operandOfNot() { return expression(precedenceOf(Equal)); }

ast::Expression Parser::postfix() {
  const Span start = current_.span;
  ast::Expression base = primary();
  std::vector<ast::Suffix> suffixes;
  while (atContinuation(LeftParen) || atContinuation(LeftBracket) || at(Dot)) {
    ast::Suffix& suffix = suffixes.emplace_back(ast::Suffix{.isCall = at(LeftParen), .span = current_.span});
    if (suffix.isCall) {
      suffix.arguments = expressionList(RightParen, "arguments are separated by commas, and have no names: `f(a, b)`");
    } else if (accept(Dot)) {
      suffix.arguments.push_back(field());
    } else {
      suffix.arguments.push_back(index("write `items[i]`, or `slice(items, from, to)` for a part"));
    }
    suffix.span = since(suffix.span);
  }
  if (suffixes.empty()) return base;
  return {since(start), ast::Postfix{std::make_unique<ast::Expression>(std::move(base)), std::move(suffixes)}};
}

// After a dot. A keyword will do, as in a mesh literal.
ast::Expression Parser::field() {
  const bool isWord = at(Name) || isKeyword(current_.kind);
  if (!isWord || current_.span.begin != previous_.span.end) {
    fail("unexpected-token", previous_.span, "a key must follow this `.`",
         "write `x.key` with no space, or a number with digits on both sides of its point, as in `0.5`");
    return {nothingHere(), ast::Invalid{}};
  }
  const Token word = advanceAs(Role::Key);
  return {word.span, ast::Literal{std::string(text(word))}};
}

ast::Expression Parser::primary() {
  const Span start = current_.span;
  const auto spanning = [&](auto node) { return ast::Expression{since(start), std::move(node)}; };
  if (std::optional<ast::Literal> value = literal()) return spanning(std::move(*value));
  switch (current_.kind) {
    case Name: noteHabitInValue(); return spanning(name(""));
    case TextOpen: return string("");
    case LeftParen: return parenthesized();
    case LeftBrace: return spanning(meshLiteral());
    case LeftBracket:
      return spanning(ast::ListLiteral{expressionList(RightBracket, "items are separated by commas: `[a, b]`")});
    case Agent: advance(); return spanning(agent());
    case TextMiddle:
    case TextClose:
      return missing("a value", "`{` in a string starts an interpolation; write `\\{` for the brace itself");
    case Take: return missing("a value", "`take` is a statement: write `take name from channel`");
    case Dot: return missing("a value", "a number has digits on both sides of its point, as in `0.5`");
    default: break;
  }
  if (previous_.kind == Report) return missing("a value", "write `report void` to report nothing before a block's end");
  return missing("a value", "a value is a name, a number, a \"string\", a [list], a {mesh}, `live`, `dead` or `void`");
}

std::optional<ast::Literal> Parser::literal() {
  if (accept(Void)) return ast::Literal{};
  if (accept(Live)) return ast::Literal{true};
  if (accept(Dead)) return ast::Literal{false};
  if (accept(Number)) return ast::Literal{parseDecimal(text(previous_))};
  if (accept(Text)) return ast::Literal{textValue(previous_)};
  return std::nullopt;
}

ast::Expression Parser::parenthesized() {
  const bool followsEmit = previous_.kind == Emit;
  const Nested nested(*this, Lines::Glue);
  const Token opener = advance();
  ast::Expression inner = expression();
  close(RightParen, opener,
        followsEmit ? "`emit` takes no parentheses: `emit a, b`" : "parentheses hold one value; a list is `[a, b]`");
  return inner;
}

ast::Expression Parser::string(std::string_view hint) {
  const Span start = current_.span;
  const auto piece = [&] { return ast::Expression{previous_.span, ast::Literal{textValue(previous_)}}; };
  if (accept(Text)) return piece();
  if (!accept(TextOpen)) return missing("a string", hint);
  const Nested nested(*this, Lines::Glue);
  ast::Interpolation interpolation;
  while (true) {
    if (text(previous_).size() > 2) interpolation.parts.push_back(piece());
    if (previous_.kind == TextClose) return {since(start), std::move(interpolation)};
    interpolation.parts.push_back(expression());
    if (!accept(TextMiddle) && !accept(TextClose)) {
      failExpecting("`}` to end the interpolation", "`{ }` in a string holds one value; write `\\{` for a plain brace");
      return {since(start), std::move(interpolation)};
    }
  }
}

std::vector<ast::Expression> Parser::expressionList(TokenKind closer, std::string_view hint) {
  const Nested nested(*this, Lines::Glue);
  const Token opener = advance();
  std::vector<ast::Expression> items;
  while (!at(closer) && !at(End)) {
    items.push_back(expression());
    if (!accept(Comma)) break;
  }
  close(closer, opener, at(For) ? "write `map(items, agent(x) { report x })`" : hint);
  return items;
}

ast::Expression Parser::index(std::string_view hint) {
  const Nested nested(*this, Lines::Glue);
  const Token opener = advance();
  if (at(Colon)) failExpecting("a value", hint);
  ast::Expression inner = expression();
  close(RightBracket, opener, hint);
  return inner;
}

ast::MeshLiteral Parser::meshLiteral() {
  const Nested nested(*this, Lines::Glue);
  const Token opener = advance();
  ast::MeshLiteral mesh;
  while (!at(RightBrace) && !at(End)) {
    mesh.keys.push_back(meshKey());
    const bool hasValue = expect(Colon, "write `{ name: value }`, or `{ [expression]: value }` to compute a key");
    mesh.values.push_back(hasValue ? expression() : ast::Expression{nothingHere(), ast::Invalid{}});
    if (!accept(Comma)) break;
  }
  close(RightBrace, opener, R"(entries are separated by commas: `{ "a": 1, "b": 2 }`)");
  return mesh;
}

ast::Expression Parser::meshKey() {
  constexpr std::string_view kForm = "a key is a word, a string, a number or `[expression]`";
  if (at(LeftBracket)) return index(kForm);
  if (at(Text) || at(TextOpen) || at(Number)) return primary();
  if (!at(Name) && !isKeyword(current_.kind)) return missing("a key", kForm);
  const Token word = advanceAs(Role::Key);
  return {word.span, ast::Literal{std::string(text(word))}};
}

ast::Agent Parser::agent() {
  constexpr std::string_view kForm = "write `agent name(a, b = 1, ...rest) { ... }`";
  ast::Agent agent;
  std::vector<ast::Name> names;
  {
    const Token opener = current_;
    const Nested nested(*this, Lines::Glue);
    const bool isOpen = expect(LeftParen, kForm);
    while (isOpen && !at(RightParen) && !at(End)) {
      if (agent.hasRest()) {
        fail("rest-not-last", names.back().span, "a `...rest` parameter must come last", kForm);
      }
      agent.parameters.push_back(parameter());
      const ast::Parameter& added = agent.parameters.back();
      names.push_back(added.name);
      if (!added.fallback && !added.isRest) agent.requiredCount = static_cast<uint32_t>(names.size());
      if (!accept(Comma)) break;
    }
    if (isOpen) close(RightParen, opener, kForm);
    agent.signature = isOpen ? since(opener.span) : nothingHere();
  }
  requireDistinct(std::move(names), "these parameters");
  agent.resultType = annotation();
  agent.body = bodyOf(false, kForm);
  return agent;
}

ast::Parameter Parser::parameter() {
  const bool isRest = accept(Ellipsis);
  ast::Parameter parameter{.name = name("a parameter is `name`, `name: type`, `name = default` or `...name`")};
  parameter.isRest = isRest;
  if (isRest) return parameter;
  parameter.type = annotation();
  if (accept(Assign)) parameter.fallback = operand();
  return parameter;
}

}  // namespace myxo
