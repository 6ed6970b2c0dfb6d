// Python's statements.
#include <utility>

#include "base/text.h"
#include "myxo/python/syntax/parser.h"

namespace myxo::python {

Node* Parser::file() {
  Node* block = make(Form::Block, {});
  while (peek().kind != TokenKind::End) line(block);
  return block;
}

void Parser::line(Node* block) {
  if (Node* statement = compound()) return add(block, statement);
  do {
    add(block, simple());
  } while (accept(";") && peek().kind != TokenKind::Newline);
  if (!accept(TokenKind::Newline)) failExpecting("the end of the line");
}

Node* Parser::suite() {
  const Nesting nesting(*this);
  expect(":");
  Node* block = make(Form::Block, peek().span);
  if (!accept(TokenKind::Newline)) return line(block), block;
  if (!accept(TokenKind::Indent)) failExpecting("an indented block");
  while (!accept(TokenKind::Dedent)) line(block);
  return block;
}

// Null if the line starts none.
Node* Parser::compound() {
  const Span start = peek().span;
  if (isAt("class"))
    refuse(start, "`class`", "keep the data in a dict, and pass it to functions; raise a builtin exception");
  if (isAt("with") || (isAt("async") && isAt("with", 1))) refuse(start, "`with`", "use `try` and `finally`");
  if (isAt("async") && isAt("for", 1)) refuse(start, "`async for`", "use a plain `for`");
  if (isAt("match")) {
    size_t end = 1;
    while (peek(end).kind != TokenKind::Newline) ++end;
    if (isAt(":", end - 1)) refuse(start, "`match`", "use `if` and `elif`");
  }
  if (isAt("def") || isAt("async") || isAt("@")) return definition();
  if (accept("if")) return conditional();
  if (accept("try")) return attempt();
  if (accept("while")) return make(Form::While, start, {named(), suite(), elseSuite()});
  if (!accept("for")) return nullptr;
  Node* target = targets();
  expect("in");
  Node* iterable = expressions();
  return make(Form::For, iterable->span, {iterable, target, suite(), elseSuite()});
}

Node* Parser::definition() {
  std::vector<Node*> decorators;
  while (accept("@")) {
    decorators.push_back(named());
    if (!accept(TokenKind::Newline)) failExpecting("the end of the line");
  }
  if (isAt("class")) return compound();
  const bool isAsync = accept("async");
  expect("def");
  Node* target = asTarget(name());
  Node* function = make(Form::Function, target->span, {nullptr}, target->text);
  function->isAsync = isAsync;
  expect("(");
  parameters(function, ")");
  if (accept("->")) expression();
  Node* const outer = std::exchange(function_, function);
  add(function, suite());
  function_ = outer;
  function->parts[0] = function->parts.back();
  function->parts.pop_back();
  for (; !decorators.empty(); decorators.pop_back())
    function = make(Form::Call, decorators.back()->span, {decorators.back(), function});
  return make(Form::Assign, target->span, {function, target});
}

Node* Parser::conditional() {
  Node* whole = make(Form::If, peek().span);
  do {
    add(whole, named());
    add(whole, suite());
  } while (accept("elif"));
  if (Node* otherwise = elseSuite()) add(whole, otherwise);
  return whole;
}

Node* Parser::attempt() {
  const Span start = peek().span;
  Node* whole = suite();
  if (!isAt("except") && !isAt("finally")) failExpecting("`except` or `finally`");
  if (isAt("except")) {
    whole = make(Form::Try, start, {whole, nullptr});
    while (isAt("except")) add(whole, handler());
    add(whole, elseSuite());
    whole->parts[1] = whole->parts.back();
    whole->parts.pop_back();
  }
  return accept("finally") ? make(Form::Finally, start, {whole, suite()}) : whole;
}

Node* Parser::handler() {
  const Span start = take().span;
  if (isAt("*")) refuse(start, "`except*`", "use a plain `except`");
  Node* type = isAt(":") ? nullptr : expressions();
  if (!type || !accept("as")) return make(Form::Handler, start, {type, nullptr, suite()});
  Node* target = asTarget(name());
  Node* unbind = make(Form::Unbind, start, {asTarget(make(Form::Name, target->span, {}, target->text))});
  return make(Form::Handler, type->span, {type, target, make(Form::Finally, start, {suite(), unbind})});
}

Node* Parser::simple() {
  const Span start = peek().span;
  if (accept("pass")) return make(Form::Block, start);
  if (accept("break")) return make(Form::Break, start);
  if (accept("continue")) return make(Form::Continue, start);
  if (accept("import")) return imports(start);
  if (accept("from")) return importsFrom(start);
  if (accept("del")) return make(Form::Delete, start, {targets()});
  if (accept("return")) {
    if (!function_) fail(start, "`return` is outside a function", "the last expression is the script's value");
    return make(Form::Return, start, {isAtExpression() ? expressions() : constant(start, {})});
  }
  if (accept("raise")) {
    Node* exception = isAtExpression() ? expression() : nullptr;
    if (exception && accept("from")) exception = intrinsicCall(start, "_first", {exception, expression()});
    return make(Form::Raise, since(start), {exception});
  }
  if (accept("assert")) {
    Node* condition = expression();
    Node* error = intrinsicCall(start, "AssertionError", {});
    if (accept(",")) add(error, expression());
    return make(Form::If, start, {make(Form::Not, start, {condition}), make(Form::Raise, since(start), {error})});
  }
  if (!isAt("global") && !isAt("nonlocal")) return assignment();
  const Form form = take().text == "global" ? Form::Global : Form::Nonlocal;
  Node* block = make(Form::Block, start);
  do {
    add(block, name());
    block->parts.back()->form = form;
  } while (accept(","));
  return block;
}

std::string_view Parser::moduleName() {
  const Span start = peek().span;
  while (isAt(".") || isAtName()) take();
  if (peek().span.begin == start.begin) failExpecting("a module");
  return source_.substr(start.begin, since(start).end - start.begin);
}

Node* Parser::importAs(Node* value, Node* target) {
  const bool startsTasks = value->text == "asyncio" && (!value->parts[0] || isTaskStarter(target->text));
  if (accept("as")) target = name();
  if (startsTasks) asyncioNames_.insert(target->text);
  return make(Form::Assign, value->span, {value, asTarget(target)});
}

Node* Parser::imports(Span start) {
  Node* block = make(Form::Block, start);
  do {
    const std::string_view module = moduleName();
    Node* value = make(Form::Import, since(start), {nullptr}, module);
    add(block, importAs(value, make(Form::Name, value->span, {}, module)));
  } while (accept(","));
  return block;
}

Node* Parser::importsFrom(Span start) {
  const std::string_view module = moduleName();
  expect("import");
  if (isAt("*")) refuse(since(start), "`import *`", "list the names");
  Node* block = make(Form::Block, start);
  const bool isBracketed = accept("(");
  do {
    Node* member = name();
    Node* value = make(Form::Import, since(start), {make(Form::Text, member->span, {}, member->text)}, module);
    add(block, importAs(value, member));
  } while (accept(",") && !isAt(")"));
  if (isBracketed) expect(")");
  return block;
}

Node* Parser::assignment() {
  Node* first = expressions();
  const std::string_view mark = peek().kind == TokenKind::Mark ? peek().text : "";
  if (mark.size() > 1 && mark.ends_with('=') && mark != ":=") {
    if (first->form == Form::Tuple || first->form == Form::List) failExpecting("`=`");
    take();
    Node* value = expressions();
    return make(Form::Update, since(first->span), {asTarget(first), value}, mark);
  }
  // An annotation is dropped unread.
  if (accept(":")) {
    expression();
    if (!isAt("=")) return make(Form::Block, first->span);
  }
  if (!isAt("=")) return first;
  std::vector<Node*> sides{first};
  while (accept("=")) sides.push_back(expressions());
  Node* whole = make(Form::Assign, since(first->span), {sides.back()});
  for (size_t i = 0; i + 1 < sides.size(); ++i) add(whole, asTarget(sides[i]));
  return whole;
}

}  // namespace myxo::python
