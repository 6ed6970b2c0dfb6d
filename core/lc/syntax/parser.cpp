#include "lc/syntax/parser.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace myxo::lc {
namespace {

using Kind = Node::Kind;

constexpr uint32_t kMostNesting = 128;
constexpr uint32_t kLongestChain = 128;
constexpr uint32_t kTallestTree = 192;

// From loosest to tightest.
constexpr std::array<std::array<std::string_view, 4>, 6> kOperators{
    {{"||"}, {"&&"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"}}};

[[noreturn]] void failTooComplex(Span span, std::string message) {
  throw Diagnostic{"PARSE_SYNTAX", span, std::move(message), "assign its parts to variables"};
}

}  // namespace

Parser::Nested::Nested(Parser& parser) : parser_(parser) {
  if (parser.nesting_ == kMostNesting)
    failTooComplex(parser.peek().span, concat({"this is nested more than ", kMostNesting, " deep"}));
  ++parser.nesting_;
}

const Token& Parser::peek(size_t ahead) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }

const Token& Parser::advance() { return atEnd() ? peek() : tokens_[next_++]; }

bool Parser::at(std::string_view text, size_t ahead) const {
  return peek(ahead).kind <= Token::Kind::Mark && peek(ahead).text == text;
}

bool Parser::accept(std::string_view text) {
  if (!at(text)) return false;
  advance();
  return true;
}

void Parser::expect(std::string_view text, std::string_view hint) {
  if (!accept(text)) failExpecting(quote(text), hint);
}

Label Parser::word(std::string_view hint) {
  if (peek().kind != Token::Kind::Word) failExpecting("a name", hint);
  return {peek().text, advance().span};
}

Label Parser::string(std::string_view hint) {
  if (peek().kind != Token::Kind::Literal || peek().type != Type::String) failExpecting("a string", hint);
  return {peek().text, advance().span};
}

void Parser::expectEndOfFile() {
  accept(";");
  if (!atEnd()) failExpecting("the end of the file", "a file holds one module or one flow");
}

void Parser::report(std::string_view code, Span span, std::string message, std::string_view hint) {
  if (errors_.size() < kMostDiagnostics) errors_.push_back({code, span, std::move(message), std::string(hint)});
}

void Parser::failExpecting(std::string_view wanted, std::string_view hint) const {
  std::string found = peek().kind == Token::Kind::Literal ? std::string(describe(peek().type)) : quote(peek().text);
  if (atEnd()) found = "the end of the file";
  throw Diagnostic{"PARSE_SYNTAX", peek().span, concat({"expected ", wanted, ", but found ", found}),
                   std::string(hint)};
}

Node Parser::finished(Node made) const {
  made.span = made.span.through(tokens_[next_ - 1].span);
  for (const Node& child : made.children) made.height = std::max(made.height, child.height + 1);
  if (made.height > kTallestTree)
    failTooComplex(made.span, concat({"this is more than ", kTallestTree, " levels deep"}));
  return made;
}

void Parser::requireShortChain(uint32_t length) const {
  if (length > kLongestChain)
    failTooComplex(peek().span, concat({"this has more than ", kLongestChain, " steps in a row"}));
}

Node Parser::expression(size_t level) {
  if (level == kOperators.size()) return unary();
  const Span start = peek().span;
  Node left = expression(level + 1);
  const auto isNext = [&](std::string_view op) { return !op.empty() && at(op); };
  for (uint32_t length = 1; std::ranges::any_of(kOperators[level], isNext); ++length) {
    requireShortChain(length);
    std::string op = advance().text;
    Node right = expression(level + 1);
    left = node(Kind::Binary, start, std::move(op), std::move(left), std::move(right));
  }
  return left;
}

Node Parser::unary() {
  if (!at("!") && !at("-") && !at("+") && !at("await")) return postfix();
  const Nested nested(*this);
  const Token& op = advance();
  return node(op.text == "await" ? Kind::Await : Kind::Unary, op.span, op.text, unary());
}

Node Parser::postfix() {
  const Span start = peek().span;
  Node subject = primary();
  for (uint32_t length = 1; at(".") || at("(") || at("["); ++length) {
    requireShortChain(length);
    if (accept(".")) {
      std::string field = word("write `value.field`").text;
      subject = node(Kind::Member, start, std::move(field), std::move(subject));
    } else if (accept("[")) {
      const Nested nested(*this);
      Node index = expression();
      expect("]", "write `list[0]`");
      subject = node(Kind::Index, start, "", std::move(subject), std::move(index));
    } else {
      subject = withItems(node(Kind::Call, start, "", std::move(subject)), ")");
    }
  }
  return subject;
}

Node Parser::literal() {
  const Token& token = advance();
  return {.kind = Kind::Literal, .span = token.span, .text = token.text, .type = token.type, .number = token.number};
}

Node Parser::primary() {
  const Span start = peek().span;
  if (peek().kind == Token::Kind::Literal) return literal();
  if (accept("none") || accept("null")) return {Kind::Literal, start};
  if (at("true") || at("false")) {
    return {
        .kind = Kind::Literal, .span = start, .type = Type::Boolean, .number = advance().text == "true" ? 1.0 : 0.0};
  }
  if (peek().kind == Token::Kind::Word) return {Kind::Name, start, advance().text};
  if (at("[")) return withItems({Kind::Array, start}, "]");
  if (!at("("))
    failExpecting("a value", at("{") ? "LC has no object literals"
                                     : "a value is a name, a string, a number, `true`, `false`, `none` or an [array]");
  const Nested nested(*this);
  advance();
  Node inner = expression();
  expect(")", "parentheses hold one value");
  return inner;
}

// From the opening bracket.
Node Parser::withItems(Node list, std::string_view closer) {
  const Nested nested(*this);
  advance();
  while (!at(closer)) {
    Label label;
    if (list.kind == Kind::Call && at("=", 1)) {
      label = word("write `name = value`");
      advance();
    }
    list.children.emplace_back(expression()).label = std::move(label);
    if (!accept(",")) break;
  }
  expect(closer, at(":") ? "a named argument is `name = value`" : "items are separated by commas");
  return finished(std::move(list));
}

}  // namespace myxo::lc
