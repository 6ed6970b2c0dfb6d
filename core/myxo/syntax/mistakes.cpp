#include "myxo/syntax/mistakes.h"

#include <algorithm>

#include "base/sorting.h"
#include "base/text.h"
#include "myxo/syntax/habits.h"
#include "myxo/syntax/walker.h"

namespace myxo {
namespace {

// Whether evaluating it calls anything. The body of an agent is not evaluated.
bool makesCall(const ast::Expression& expression) {
  const auto anyCalls = [](const std::vector<ast::Expression>& parts) { return std::ranges::any_of(parts, makesCall); };
  if (const auto* text = expression.as<ast::Interpolation>()) return anyCalls(text->parts);
  if (const auto* list = expression.as<ast::ListLiteral>()) return anyCalls(list->items);
  if (const auto* mesh = expression.as<ast::MeshLiteral>()) return anyCalls(mesh->keys) || anyCalls(mesh->values);
  if (const auto* unary = expression.as<ast::Unary>()) return makesCall(*unary->operand);
  if (const auto* chain = expression.as<ast::Chain>())
    return chain->kind() == TokenKind::Pipe || anyCalls(chain->operands);
  const auto* postfix = expression.as<ast::Postfix>();
  const auto suffixCalls = [&](const ast::Suffix& suffix) { return suffix.isCall || anyCalls(suffix.arguments); };
  return postfix && (makesCall(*postfix->base) || std::ranges::any_of(postfix->suffixes, suffixCalls));
}

bool isEquality(const ast::Chain* chain) {
  return chain && (chain->kind() == TokenKind::Equal || chain->kind() == TokenKind::NotEqual);
}

bool isTextOrNumber(const ast::Expression& expression) {
  const auto* literal = expression.as<ast::Literal>();
  return literal &&
         (std::holds_alternative<double>(literal->value) || std::holds_alternative<std::string>(literal->value));
}

class MistakeFinder final : public ast::Walker {
 public:
  explicit MistakeFinder(const Source& source) : source_(source) {}

  std::vector<Diagnostic> found;

 private:
  void report(std::string_view code, Span span, std::string_view message, std::string_view hint) {
    if (found.size() < kMostDiagnostics) found.push_back({code, span, std::string(message), std::string(hint)});
  }

  void meet(const ast::Statement& statement) override {
    const auto& node = statement.node;
    if (const auto* declaration = std::get_if<ast::AgentDeclaration>(&node)) checkResult(declaration->agent);
    if (const auto* loop = std::get_if<ast::Reinforce>(&node); loop && !loop->isCounted) checkCondition(loop->subject);
    if (const auto* when = std::get_if<ast::When>(&node)) {
      for (const ast::Branch& branch : when->branches) {
        if (branch.condition) checkCondition(*branch.condition);
      }
    }
    if (std::holds_alternative<ast::Needs>(node) && !isAtTopLevel()) {
      report("nested-needs", statement.span, "`needs` stands only at the top level of a file",
             "move it out of this block; it governs the whole file");
    }
  }

  void meet(const ast::Expression& expression) override {
    if (const auto* agent = expression.as<ast::Agent>()) checkResult(*agent);
    if (const auto* chain = expression.as<ast::Chain>(); isEquality(chain)) checkEquality(*chain);
    if (const auto* text = expression.as<ast::Interpolation>()) checkCounts(*text);
  }

  // In "[a-z]{2}" the count of a regular expression is interpolated, and the pattern becomes "[a-z]2".
  void checkCounts(const ast::Interpolation& text) {
    for (const ast::Expression& part : text.parts) {
      const std::string_view written = source_.text(part.span);
      const std::string_view before = source_.text().substr(0, std::max(part.span.begin, 1U) - 1);
      const bool followsClass = before.ends_with(']') || before.ends_with(')') || before.ends_with('.') ||
                                before.substr(0, before.size() - 1).ends_with("\\\\");
      if (written.empty() || !std::ranges::all_of(written, isDigit) || !followsClass) continue;
      report("interpolated-count", part.span, "the braces around this number are dropped, since they interpolate it",
             R"(write a regular expression as a raw string, such as `r"\d{2}"`)");
    }
  }

  // In `return a + b`, the word is one statement and the sum another.
  [[nodiscard]] Span wordBefore(Span span) const {
    const std::string_view text = source_.text();
    Span word{span.begin, span.begin};
    while (word.end > 0 && text[word.end - 1] == ' ') --word.end;
    for (word.begin = word.end; word.begin > 0 && isNamePart(text[word.begin - 1]);) --word.begin;
    return word;
  }

  void checkResult(const ast::Agent& agent) {
    for (const ast::Expression* last : finalExpressionsOf(agent.body)) {
      // Outside a loop, these two get their own hint as unknown names.
      if (makesCall(*last) || source_.text(last->span) == "break" || source_.text(last->span) == "continue") continue;
      if (const Span word = wordBefore(last->span); !hintForForeignWord(source_.text(word)).empty()) {
        report("missing-report", word, concat({quote(source_.text(word)), " is not Myxo"}),
               hintForForeignWord(source_.text(word)));
        continue;
      }
      report("missing-report", last->span, "this value is thrown away, so the agent gives `void`",
             "write `report` before it");
    }
  }

  void checkEquality(const ast::Chain& chain) {
    if (chain.operators.size() > 1) {
      return report("chained-comparison", chain.operators[1].span,
                    "this compares the `live` or `dead` of the comparison before it", "write `a == b and b == c`");
    }
    const auto isNewContainer = [](const ast::Expression& each) {
      return each.as<ast::ListLiteral>() || each.as<ast::MeshLiteral>();
    };
    const auto literal = std::ranges::find_if(chain.operands, isNewContainer);
    if (literal == chain.operands.end()) return;
    const auto shown = [&](const ast::Expression& each) { return abbreviate(source_.text(each.span)); };
    report("never-equal", literal->span,
           concat({quote(spellingOf(chain.kind())),
                   " asks whether two lists or meshes are one and the same, and this one is new"}),
           concat({"to compare what they hold, write `", chain.kind() == TokenKind::Equal ? "" : "not ", "same(",
                   shown(chain.operands[0]), ", ", shown(chain.operands[1]), ")`"}));
  }

  // `when day == "sat" or "sun"` is always live.
  void checkCondition(const ast::Expression& condition) {
    if (const auto* unary = condition.as<ast::Unary>(); unary && unary->op == TokenKind::Not)
      checkCondition(*unary->operand);
    const auto* chain = condition.as<ast::Chain>();
    if (!chain || (chain->kind() != TokenKind::Or && chain->kind() != TokenKind::And)) return;
    const ast::Expression* previous = nullptr;
    for (const ast::Expression& operand : chain->operands) {
      checkCondition(operand);
      if (previous && isEquality(previous->as<ast::Chain>()) && isTextOrNumber(operand)) {
        report("missing-comparison", operand.span,
               "this is compared with nothing, so it is a condition that never changes",
               "repeat the comparison, as in `x == 1 or x == 2`, or write `contains([1, 2], x)`");
      }
      previous = &operand;
    }
  }

  const Source& source_;
};

void addFinalExpressions(const ast::Block& block, std::vector<const ast::Expression*>& found) {
  if (block.statements.empty()) return;
  const auto& last = block.statements.back().node;
  if (const auto* expression = std::get_if<ast::Expression>(&last)) found.push_back(expression);
  if (const auto* when = std::get_if<ast::When>(&last)) {
    for (const ast::Branch& branch : when->branches) addFinalExpressions(branch.body, found);
  }
  if (const auto* match = std::get_if<ast::Match>(&last)) {
    for (const ast::Arm& arm : match->arms) addFinalExpressions(arm.body, found);
  }
}

}  // namespace

std::vector<Diagnostic> findMistakes(const Source& source, const ast::Tree& tree) {
  MistakeFinder finder(source);
  finder.walk(tree.body);
  sortBy(finder.found, [](const Diagnostic& each) { return each.span.begin; });
  return std::move(finder.found);
}

std::vector<const ast::Expression*> finalExpressionsOf(const ast::Block& block) {
  std::vector<const ast::Expression*> found;
  addFinalExpressions(block, found);
  return found;
}

}  // namespace myxo
