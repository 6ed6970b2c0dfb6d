// The parser of `.lcflow` files.
#include <algorithm>

#include "base/text.h"
#include "lc/syntax/parser.h"

namespace myxo::lc {
namespace {

using Kind = Node::Kind;

constexpr std::string_view kLimitForm =
    "write `limit iterations 6, time 15m, cost 0usd;`, with each unit touching its number";

class FlowParser : public Parser {
 public:
  using Parser::Parser;

  Flow file() {
    constexpr std::string_view kForm = R"(a flow is `implement Name using "group" { ... }`)";
    expect("implement", kForm);
    Label name = word(kForm);
    expect("using", kForm);
    Flow flow{std::move(name), string(kForm), block(kForm)};
    expectEndOfFile();
    return flow;
  }

 private:
  Node block(std::string_view hint) {
    const Nested nested(*this);
    Node statements{Kind::Block, peek().span};
    expect("{", hint);
    while (!at("}") && !atEnd()) statements.children.push_back(statement());
    expect("}", hint);
    return finished(std::move(statements));
  }

  Node statement() {
    if (at("if") || at("while")) return control();
    if (at("for") && !at("=", 1)) return forEach();
    Node simple = simpleStatement();
    std::string_view hint = "a statement ends with `;`. LC has no `let`, `break`, `try` or functions of your own";
    if (at("=")) hint = "only a variable can be assigned, and needs no `let`; fields are read-only";
    expect(";", simple.kind == Kind::Limit ? kLimitForm : hint);
    return simple;
  }

  Node control() {
    constexpr std::string_view kForm = "write `if (condition) { ... } else { ... }` or `while (condition) { ... }`";
    Node made{at("if") ? Kind::If : Kind::While, advance().span};
    expect("(", kForm);
    made.children.push_back(expression());
    expect(")", kForm);
    made.children.push_back(block(kForm));
    if (made.kind == Kind::If && accept("else")) {
      const Nested nested(*this);
      made.children.push_back(at("if") ? control() : block(kForm));
    }
    return finished(std::move(made));
  }

  Node forEach() {
    constexpr std::string_view kForm = "write `for item in list { ... }`";
    Node made{Kind::For, advance().span};
    made.text = word(kForm).text;
    expect("in", kForm);
    made.children.push_back(expression());
    made.children.push_back(block(kForm));
    return finished(std::move(made));
  }

  Node simpleStatement() {
    const Span start = peek().span;
    if (accept("continue")) return node(Kind::Continue, start, "");
    if (accept("return")) return at(";") ? node(Kind::Return, start, "") : node(Kind::Return, start, "", expression());
    if (at("limit") && peek(1).kind == Token::Kind::Word) return limit();
    if (peek().kind != Token::Kind::Word || !at("=", 1)) return node(Kind::Evaluate, start, "", expression());
    const Label name = word("");
    advance();
    return node(name.text == "policy" ? Kind::Policy : Kind::Assign, start, name.text, expression());
  }

  Node limit() {
    Node budgets{Kind::Limit, advance().span};
    do {
      const Label name = word(kLimitForm);
      if (peek().kind != Token::Kind::Literal || !isNumeric(peek().type)) failExpecting("a number", kLimitForm);
      Node amount = literal();
      amount.label = name;
      checkBudget(amount, budgets.children);
      budgets.children.push_back(std::move(amount));
    } while (accept(","));
    return finished(std::move(budgets));
  }

  void checkBudget(const Node& amount, const std::vector<Node>& earlier) {
    const auto& [name, span] = amount.label;
    if (name != "iterations" && name != "time" && name != "cost") {
      return report("FLOW_LIMIT_NAME", span, concat({"there is no budget ", quote(name)}), kLimitForm);
    }
    Type wanted = name == "time" ? Type::Duration : Type::Cost;
    if (name == "iterations") wanted = Type::Number;
    if (amount.type != wanted) {
      report("FLOW_LIMIT_UNIT", amount.span,
             concat({quote(name), " must be ", describe(wanted), ", but this is ", describe(amount.type)}), kLimitForm);
    }
    if (std::ranges::any_of(earlier, [&](const Node& other) { return other.label.text == amount.label.text; })) {
      report("FLOW_DUPLICATE_LIMIT", span, concat({quote(name), " is given twice"}), "keep one");
    }
  }
};

}  // namespace

std::optional<Flow> parseFlow(const Source& source, std::vector<Diagnostic>& errors) {
  return Parser::parse<FlowParser>(source, errors);
}

}  // namespace myxo::lc
