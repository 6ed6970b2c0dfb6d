#include "myxo/python/syntax/parser.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/diagnostic.h"
#include "base/text.h"
#include "myxo/bytecode/program.h"

namespace myxo::python {
namespace {

constexpr uint64_t kNodeBytes = 112;

constexpr std::array<std::string_view, 35> kKeywords{
    "False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
    "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
    "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
    "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield"};

[[noreturn]] void failTooDeep(Span span) {
  throw Diagnostic{"too-deep", span, "this is nested too deeply", "give its parts names of their own"};
}

std::string describe(const Token& token) {
  switch (token.kind) {
    case TokenKind::End: return "the end of the file";
    case TokenKind::Newline: return "the end of the line";
    case TokenKind::Indent: return "an indented line";
    case TokenKind::Dedent: return "the end of the block";
    case TokenKind::Text:
    case TokenKind::FormatStart: return "a string";
    default: return quote(token.text);
  }
}

}  // namespace

Parser::Nesting::Nesting(Parser& parser) : depth_(parser.depth_) {
  if (++depth_ > kDeepestNesting) failTooDeep(parser.peek().span);
}

const Token& Parser::take() {
  const Token& token = peek();
  if (token.kind != TokenKind::End) ++place_;
  return token;
}

bool Parser::isAt(std::string_view text, size_t ahead) const {
  const Token& token = peek(ahead);
  return (token.kind == TokenKind::Name || token.kind == TokenKind::Mark) && token.text == text;
}

bool Parser::accept(std::string_view text) { return isAt(text) && (take(), true); }
bool Parser::accept(TokenKind kind) { return peek().kind == kind && (take(), true); }

void Parser::expect(std::string_view text) {
  if (!accept(text)) failExpecting(quote(text));
}

bool Parser::isAtName() const {
  return peek().kind == TokenKind::Name && !std::ranges::binary_search(kKeywords, peek().text);
}

bool Parser::isAtExpression() const {
  constexpr std::array kOpenings{"(",    "[",    "{",     "-",   "+",      "~",     "*",    "...",
                                 "None", "True", "False", "not", "lambda", "await", "yield"};
  const TokenKind kind = peek().kind;
  return isAtName() || kind == TokenKind::Number || kind == TokenKind::Text || kind == TokenKind::FormatStart ||
         std::ranges::any_of(kOpenings, [&](std::string_view each) { return isAt(each); });
}

void Parser::failExpecting(std::string_view wanted) const {
  fail(peek().span, concat({"expected ", wanted, ", but found ", describe(peek())}),
       "this is Python: check its syntax here");
}

void Parser::fail(Span span, std::string message, std::string hint) {
  throw Diagnostic{"unexpected-token", span, std::move(message), std::move(hint)};
}

Node* Parser::make(Form form, Span span, std::initializer_list<Node*> parts, std::string_view text) {
  meter_.add(kNodeBytes);
  Node* node = &tree_.nodes.emplace_back(Node{form, span, text});
  for (Node* part : parts) add(node, part);
  return node;
}

void Parser::add(Node* whole, Node* part) {
  whole->parts.push_back(part);
  if (part) whole->height = std::max(whole->height, part->height + 1);
  if (whole->height > 2 * kDeepestNesting) failTooDeep(whole->span);
}

Node* Parser::constant(Span span, Value value) {
  Node* node = make(Form::Constant, span);
  node->value = value;
  return node;
}

Node* Parser::intrinsicCall(Span span, std::string_view name, std::initializer_list<Node*> arguments) {
  Node* node = make(Form::Call, span, {make(Form::Intrinsic, span, {}, name)});
  for (Node* argument : arguments) add(node, argument);
  return node;
}

Node* Parser::parameter(Node* name, Node* fallback) {
  Node* node = make(Form::Parameter, name->span, {asTarget(name), fallback});
  node->passing = static_cast<uint8_t>(Formal::Passing::Either);
  return node;
}

Node* Parser::name() {
  if (!isAtName()) failExpecting("a name");
  const Token& token = take();
  return make(Form::Name, token.span, {}, token.text);
}

Node* Parser::asTarget(Node* node, bool mayBeStarred) {
  if (node->form == Form::Attribute)
    refuse(node->span, "setting an attribute", R"(keep the data in a dict: `item["key"] = value`)");
  if (node->form == Form::Name) {
    node->isTarget = true;
  } else if (node->form == Form::Starred && mayBeStarred) {
    asTarget(node->parts[0]);
  } else if (node->form == Form::Tuple || node->form == Form::List) {
    bool hasStarred = false;
    for (Node* part : node->parts) hasStarred = asTarget(part, !hasStarred)->form == Form::Starred || hasStarred;
  } else if (node->form != Form::Subscript) {
    throw Diagnostic{"invalid-target", node->span, "this can't be assigned to",
                     "assign to a name or an item; compare with `==`"};
  }
  return node;
}

void parse(std::string_view source, Author author, Tree& tree, CompileMeter& meter) {
  tree.body = Parser(source, author, tree, meter).file();
}

}  // namespace myxo::python
