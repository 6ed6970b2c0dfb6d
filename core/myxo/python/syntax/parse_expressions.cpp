// Python's expressions, from the loosest to the tightest.
#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <utility>

#include "base/number_text.h"
#include "base/text.h"
#include "myxo/bytecode/program.h"
#include "myxo/object/python_values.h"
#include "myxo/python/syntax/parser.h"

namespace myxo::python {
namespace {

using Passing = Formal::Passing;

// From the loosest. Each operator has a space on either side.
constexpr std::array<std::string_view, 6> kBinaryLevels{" | ", " ^ ", " & ", " << >> ", " + - ", " * / // % "};

size_t levelOf(const Token& token) {
  if (token.kind != TokenKind::Mark) return kBinaryLevels.size();
  const std::string spaced = concat({" ", token.text, " "});
  const auto has = [&](std::string_view level) { return level.find(spaced) != std::string_view::npos; };
  return std::ranges::find_if(kBinaryLevels, has) - kBinaryLevels.begin();
}

}  // namespace

// A tuple if there is a comma.
Node* Parser::expressions() {
  Node* first = starredOrNamed();
  if (!isAt(",")) return first;
  Node* tuple = make(Form::Tuple, first->span, {first});
  while (accept(",") && isAtExpression()) add(tuple, starredOrNamed());
  tuple->span = since(first->span);
  return tuple;
}

Node* Parser::starredOrNamed() {
  const Span start = peek().span;
  if (!accept("*")) return named();
  Node* value = binary(0);
  return make(Form::Starred, since(start), {value});
}

Node* Parser::named() {
  if (!isAtName() || !isAt(":=", 1)) return expression();
  Node* target = asTarget(name());
  take();
  Node* value = expression();
  return make(Form::Walrus, since(target->span), {target, value});
}

Node* Parser::expression() {
  const Nesting nesting(*this);
  if (isAt("lambda")) return lambda();
  if (isAt("yield")) {
    const Span start = take().span;
    if (author_ == Author::Script) refuse(start, "`yield`", "return a list, or a generator expression");
    function_->isGenerator = true;
    return make(Form::Yield, start, {expressions()});
  }
  Node* ifTrue = logical(Form::Or);
  if (!accept("if")) return ifTrue;
  Node* condition = logical(Form::Or);
  expect("else");
  Node* ifFalse = expression();
  return make(Form::Conditional, since(ifTrue->span), {condition, ifTrue, ifFalse});
}

Node* Parser::logical(Form form) {
  const auto operand = [&] { return form == Form::Or ? logical(Form::And) : negation(); };
  const std::string_view word = form == Form::Or ? "or" : "and";
  Node* first = operand();
  if (!isAt(word)) return first;
  Node* whole = make(form, first->span, {first});
  while (accept(word)) add(whole, operand());
  whole->span = since(first->span);
  return whole;
}

Node* Parser::negation() {
  const Span start = peek().span;
  if (accept("not")) {
    const Nesting nesting(*this);
    Node* operand = negation();
    return make(Form::Not, since(start), {operand});
  }
  Node* whole = binary(0);
  bool isChain = false;
  for (std::string_view op; !(op = comparisonOperator()).empty();) {
    if (!std::exchange(isChain, true)) whole = make(Form::Comparison, start, {whole});
    Node* operand = binary(0);
    add(whole, make(Form::Comparand, whole->span = since(start), {operand}, op));
  }
  return whole;
}

std::string_view Parser::comparisonOperator() {
  if (accept("is")) return accept("not") ? "is not" : "is";
  if (isAt("not") && isAt("in", 1)) return take(), take(), "not in";
  for (const std::string_view op : {"<", "<=", ">", ">=", "==", "!=", "in"}) {
    if (accept(op)) return op;
  }
  return {};
}

Node* Parser::binary(size_t lowestLevel) {
  const Span start = peek().span;
  Node* left = unary();
  for (size_t level = 0; (level = levelOf(peek())) >= lowestLevel && level < kBinaryLevels.size();) {
    const std::string_view op = take().text;
    Node* right = binary(level + 1);
    left = make(Form::Binary, since(start), {left, right}, op);
  }
  return left;
}

Node* Parser::unary() {
  const Span start = peek().span;
  if (isAt("-") || isAt("+") || isAt("~")) {
    const Nesting nesting(*this);
    const std::string_view op = take().text;
    Node* operand = unary();
    const Value value = operand->value;
    if (op != "-" || operand->form != Form::Constant || !value.isNumber() || value.is(smallInt(-kSmallIntLimit)))
      return make(Form::Unary, since(start), {operand}, op);
    return constant(since(start), isSmallInt(value) ? smallInt(-smallIntOf(value)) : Value(-value.number()));
  }
  const bool awaits = accept("await");
  if (awaits && function_ && !function_->isAsync && author_ == Author::Script)
    fail(start, "`await` is outside an `async def`", "write `async def` for the function around it");
  Node* base = postfix();
  if (awaits) base = make(Form::Await, since(start), {base});
  if (!accept("**")) return base;
  const Nesting nesting(*this);
  Node* exponent = unary();
  return make(Form::Binary, since(start), {base, exponent}, "**");
}

Node* Parser::postfix() {
  const Span start = peek().span;
  for (Node* node = atom();; node->span = since(start)) {
    if (accept(".")) {
      node = attribute(node);
    } else if (accept("(")) {
      node = call(node);
    } else if (accept("[")) {
      node = make(Form::Subscript, start, {node, subscript()});
      expect("]");
    } else {
      return node;
    }
  }
}

Node* Parser::attribute(Node* subject) {
  const Node& member = *name();
  const bool isOfType = subject->form == Form::Call && (*subject)[0].form == Form::Name && (*subject)[0].text == "type";
  if (member.text == "__name__" && isOfType) return intrinsicCall(member.span, "_name_of", {subject});
  if (member.text.starts_with('_'))
    refuse(member.span, concat({"the attribute ", quote(member.text)}), "use the builtin functions and operators");
  return make(Form::Attribute, member.span, {subject}, member.text);
}

Node* Parser::call(Node* callee) {
  const bool startsTasks = callee->form == Form::Attribute
                               ? isTaskStarter(callee->text) && asyncioNames_.contains((*callee)[0].text)
                               : asyncioNames_.contains(callee->text);
  Node* whole = make(Form::Call, callee->span, {callee});
  std::set<std::string_view> keywords;
  while (!accept(")")) {
    const Span start = peek().span;
    Node* argument = nullptr;
    if (const bool isSpread = accept("**"); isSpread || (isAtName() && isAt("=", 1))) {
      const std::string_view keyword = isSpread ? "" : take().text;
      if (!keywords.insert(keyword).second && !isSpread)
        fail(start, concat({quote(keyword), " is given twice"}), "give it once");
      if (!isSpread) take();
      argument = make(Form::Keyword, start, {expression()}, keyword);
    } else {
      if (!keywords.empty() && !isAt("*"))
        fail(start, "a positional argument follows a keyword", "put the keywords last");
      argument = accept("*") ? make(Form::Starred, start, {expression()}) : named();
      if (isAt("for") || isAt("async")) argument = comprehension(Form::Tuple, start, argument);
    }
    if (callee->form == Form::Name && callee->text == "isinstance" && whole->parts.size() == 2)
      argument = unionAsTuple(argument);
    add(whole, startsTasks ? deferred(argument) : argument);
    if (!isAt(")")) expect(",");
  }
  return whole;
}

// `int | None` becomes `(int, type(None))`.
Node* Parser::unionAsTuple(Node* types) {
  if (types->form != Form::Binary || types->text != "|") return types;
  const auto side = [&](Node* part) { return intrinsicCall(part->span, "_instance_type", {unionAsTuple(part)}); };
  return make(Form::Tuple, types->span, {side(types->parts[0]), side(types->parts[1])});
}

// A capability is a plain function, so in `gather(fetch(1), fetch(2))` each call would end before the next began. This
// makes such a call `_defer(start, fetch, 1)`, where `start` is `async lambda f, a, k: await f(*a, **k)` on the call's
// line.
Node* Parser::deferred(Node* argument) {
  if (argument->form == Form::Call && (*argument)[0].form == Form::Name) {
    const auto named = [&](std::string_view text) { return make(Form::Name, argument->span, {}, text); };
    const auto around = [&](Form form, Node* part) { return make(form, argument->span, {part}); };
    Node* later = make(Form::Call, argument->span,
                       {named("f"), around(Form::Starred, named("a")), around(Form::Keyword, named("k"))});
    Node* start = make(Form::Function, argument->span,
                       {around(Form::Return, around(Form::Await, later)), parameter(named("f")), parameter(named("a")),
                        parameter(named("k"))},
                       (*argument)[0].text);
    start->isAsync = true;
    Node* whole = intrinsicCall(argument->span, "_defer", {start});
    for (Node* part : argument->parts) add(whole, part);
    return whole;
  }
  // The way to the element of a list or a comprehension that is spread.
  const auto descend = [&](size_t index) { argument->parts[index] = deferred(argument->parts[index]); };
  switch (argument->form) {
    case Form::Starred:
    case Form::List:
      for (size_t i = 0; i < argument->parts.size(); ++i) descend(i);
      break;
    case Form::Call:
      if ((*argument)[0].isLoose) deferred((*argument)[0].parts[0]);
      break;
    case Form::Comprehension:
    case Form::For:
    case Form::If:
    case Form::Collect:
    case Form::Yield: descend(argument->parts.size() - (argument->form == Form::For ? 2 : 1)); break;
    default: break;
  }
  return argument;
}

Node* Parser::subscript() {
  const Span start = peek().span;
  const auto bound = [&] { return isAtExpression() ? expression() : constant(start, {}); };
  Node* first = isAt(":") ? bound() : expressions();
  if (!accept(":")) return first;
  Node* stop = bound();
  return make(Form::Slice, start, {first, stop, accept(":") ? bound() : constant(start, {})});
}

Node* Parser::atom() {
  const Span start = peek().span;
  if (peek().kind == TokenKind::Number) return number();
  if (peek().kind == TokenKind::Text || peek().kind == TokenKind::FormatStart) return strings();
  if (accept("None")) return constant(start, {});
  if (isAt("True") || isAt("False")) return constant(start, Value::fromBool(take().text == "True"));
  if (accept("...")) return make(Form::Intrinsic, start, {}, "Ellipsis");
  if (accept("__name__")) return make(Form::Text, start, {}, "__main__");
  if (accept("(")) return display(Form::Tuple, ")");
  if (accept("[")) return display(Form::List, "]");
  if (accept("{")) return braces();
  if (!isAtName()) failExpecting("a value");
  return name();
}

Node* Parser::number() {
  const Token& token = take();
  if ((token.text.back() | 0x20) == 'j') refuse(token.span, "a complex number", "keep its two parts in a tuple");
  std::string digits(token.text);
  std::erase(digits, '_');
  const size_t prefix = digits.size() > 2 && digits[0] == '0'
                            ? std::string_view("box").find(static_cast<char>(digits[1] | 0x20))
                            : std::string_view::npos;
  const int base = prefix == std::string_view::npos ? 10 : std::array{2, 8, 16}[prefix];
  const char* const end = digits.data() + digits.size();
  int64_t whole = 0;
  const auto [stop, error] = std::from_chars(digits.data() + (base == 10 ? 0 : 2), end, whole, base);
  if (stop == end && error != std::errc()) return intrinsicCall(token.span, "_overflow", {});
  if (stop == end && (base != 10 || digits[0] != '0' || whole == 0)) {
    if (fitsSmallInt(whole)) return constant(token.span, smallInt(whole));
    return make(Form::LargeInt, token.span, {}, tree_.texts.emplace_back(std::to_string(whole)));
  }
  if (stop == end || !isUnsignedDecimal(digits))
    fail(token.span, concat({quote(token.text), " is not a number"}), "write such as 12, 1.5 or 1e6");
  return constant(token.span, parseDecimal(digits));
}

// Strings that stand side by side are one.
Node* Parser::strings() {
  const Span start = peek().span;
  Node* joined = intrinsicCall(start, "_join", {});
  while (peek().kind == TokenKind::Text || peek().kind == TokenKind::FormatStart) {
    if (accept(TokenKind::FormatStart)) {
      formatPieces(joined);
      take();
    } else {
      add(joined, make(Form::Text, start, {}, take().text));
    }
  }
  if (joined->parts.size() == 2 && (*joined)[1].form == Form::Text) joined = joined->parts[1];
  joined->span = since(start);
  return joined;
}

void Parser::formatPieces(Node* joined) {
  const Nesting nesting(*this);
  for (;;) {
    if (const Token& piece = take(); !piece.text.empty()) add(joined, make(Form::Text, piece.span, {}, piece.text));
    const Span start = peek().span;
    if (!accept("{")) return;
    Node* value = expressions();
    const bool isShown = accept("=");
    if (isShown) add(joined, make(Form::Text, start, {}, source_.substr(start.end, peek().span.begin - start.end)));
    std::string_view conversion = isShown && !isAt(":") ? "repr" : "";
    if (accept("!")) {
      if (!isAt("r") && !isAt("s") && !isAt("a")) failExpecting("`r`, `s` or `a`");
      conversion = isAt("r") ? "repr" : "str";
      if (isAt("a")) conversion = "ascii";
      take();
    }
    if (!conversion.empty()) value = intrinsicCall(value->span, conversion, {value});
    Node* specification = intrinsicCall(start, "_join", {});
    if (accept(":")) formatPieces(specification);
    const bool isPlain = specification->parts.size() == 2 && (*specification)[1].form == Form::Text;
    expect("}");
    add(joined, intrinsicCall(since(start), "format", {value}));
    if (specification->parts.size() > 1) add(joined->parts.back(), isPlain ? specification->parts[1] : specification);
  }
}

// After its opening bracket.
Node* Parser::display(Form form, std::string_view closer) {
  const Span start = tokens_[place_ - 1].span;
  Node* whole = make(form, start);
  while (!accept(closer)) {
    Node* item = starredOrNamed();
    const bool isFirst = whole->parts.empty();
    if (isFirst && (isAt("for") || isAt("async"))) {
      whole = comprehension(form, start, item);
      expect(closer);
      break;
    }
    if (isFirst && form == Form::Tuple && accept(closer)) return item;
    add(whole, item);
    if (!isAt(closer)) expect(",");
  }
  whole->span = since(start);
  return whole;
}

Node* Parser::braces() {
  const Span start = tokens_[place_ - 1].span;
  Node* whole = make(Form::Dict, start);
  while (!accept("}")) {
    const bool isSpread = accept("**");
    Node* key = isSpread ? nullptr : starredOrNamed();
    if (whole->parts.empty() && key && !isAt(":")) whole->form = Form::Set;
    if (key && whole->form == Form::Dict) expect(":");
    Node* value = whole->form == Form::Set && key ? nullptr : expression();
    if (whole->parts.empty() && key && (isAt("for") || isAt("async"))) {
      whole = comprehension(whole->form, start, key, value);
      expect("}");
      break;
    }
    if (isSpread && whole->form == Form::Set) failExpecting("an item of a set");
    add(whole, key);
    if (value) add(whole, value);
    if (!isAt("}")) expect(",");
  }
  whole->span = since(start);
  return whole;
}

// What stands between `for` and `in`.
Node* Parser::targets() {
  const auto one = [&] { return isAt("*") ? starredOrNamed() : binary(0); };
  Node* whole = one();
  if (isAt(",")) whole = make(Form::Tuple, whole->span, {whole});
  while (accept(",") && isAtExpression()) add(whole, one());
  return asTarget(whole);
}

// Its clauses become statements. A generator expression, whose `form` is Tuple, becomes the call of a generator.
Node* Parser::comprehension(Form form, Span start, Node* element, Node* value) {
  std::vector<Node*> clauses;
  while (isAt("for") || isAt("if") || isAt("async")) {
    const Token& word = take();
    if (word.text == "async") refuse(word.span, "`async for`", "use a plain `for`");
    Node* target = word.text == "for" ? targets() : nullptr;
    if (target) expect("in");
    const Nesting nesting(*this);
    Node* subject = logical(Form::Or);
    clauses.push_back(target ? make(Form::For, subject->span, {subject, target})
                             : make(Form::If, word.span, {subject}));
  }
  const auto source = [&] { return make(Form::Name, clauses[0]->span, {}, ".source"); };
  Node* const iterable = std::exchange(clauses[0]->parts[0], source());
  Node* body = make(form == Form::Tuple ? Form::Yield : Form::Collect, element->span, {element});
  if (value) add(body, value);
  for (; !clauses.empty(); clauses.pop_back()) {
    add(clauses.back(), body);
    body = clauses.back();
    if (body->form == Form::For) add(body, nullptr);
  }
  Node* const holder = make(Form::Name, start, {}, ".source");
  if (form != Form::Tuple)
    return make(Form::Comprehension, start, {iterable, asTarget(holder), make(form, start), body});
  Node* generator = make(Form::Function, since(start), {body, parameter(holder)}, "<genexpr>");
  generator->isGenerator = generator->isLoose = true;
  return make(Form::Call, since(start), {generator, intrinsicCall(iterable->span, "_iterable", {iterable})});
}

Node* Parser::lambda() {
  Node* function = make(Form::Function, take().span, {nullptr}, "<lambda>");
  parameters(function, ":");
  Node* const outer = std::exchange(function_, function);
  Node* result = expression();
  function_ = outer;
  add(function, make(Form::Return, result->span, {result}));
  function->parts[0] = function->parts.back();
  function->parts.pop_back();
  return function;
}

void Parser::parameters(Node* function, std::string_view closer) {
  std::set<std::string_view> names;
  Passing usual = Passing::Either;
  bool needsDefault = false;
  while (!accept(closer)) {
    Passing passing = accept("**") ? Passing::RestByName : usual;
    if (usual == Passing::Either && passing == usual && accept("*")) {
      passing = Passing::Rest;
      usual = Passing::ByName;
      if (accept(",")) continue;
    }
    if (passing == Passing::Either && accept("/")) {
      for (size_t i = 1; i < function->parts.size(); ++i)
        (*function)[i].passing = static_cast<uint8_t>(Passing::ByPosition);
    } else {
      Node* formal = name();
      if (!names.insert(formal->text).second)
        fail(formal->span, concat({quote(formal->text), " is a parameter twice"}), "rename one");
      if (closer != ":" && accept(":")) expression();
      Node* fallback = passing <= Passing::ByName && accept("=") ? expression() : nullptr;
      if (passing == Passing::Either && std::exchange(needsDefault, fallback != nullptr) && !fallback)
        fail(formal->span, "a parameter with no default follows one that has", "put those with defaults last");
      add(function, parameter(formal, fallback));
      function->parts.back()->passing = static_cast<uint8_t>(passing);
    }
    if (!isAt(closer)) expect(",");
    if (passing == Passing::RestByName && !isAt(closer)) failExpecting(quote(closer));
  }
}

}  // namespace myxo::python
