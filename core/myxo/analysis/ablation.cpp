#include "myxo/analysis/ablation.h"

#include "myxo/syntax/parse.h"
#include "myxo/syntax/walker.h"

namespace myxo {
namespace {

std::string_view constructOf(const ast::Statement& statement) {
  if (std::holds_alternative<ast::Match>(statement.node)) return "match";
  if (std::holds_alternative<ast::Attempt>(statement.node)) return "attempt";
  if (std::holds_alternative<ast::Give>(statement.node)) return "give";
  if (std::holds_alternative<ast::Yield>(statement.node)) return "yield";
  return {};
}

std::string_view constructOf(const ast::Expression& expression) {
  const auto* chain = expression.as<ast::Chain>();
  const auto* unary = expression.as<ast::Unary>();
  if (chain && chain->kind() == TokenKind::Pipe) return "pipeline";
  if (unary && unary->op == TokenKind::Spawn) return "spawn";
  if (unary && unary->op == TokenKind::Gather) return "gather";
  return {};
}

class Cutter final : public ast::Walker {
 public:
  Cutter(const Source& source, std::string_view construct) : text_(source.text()), construct_(construct) {}

  [[nodiscard]] std::optional<std::string> finish() const {
    if (copiedTo_ == 0) return std::nullopt;
    return kept_ + std::string(text_.substr(copiedTo_));
  }

 private:
  // A block ends the first, so nothing that follows can join it. Spaces keep the second apart from its neighbours.
  void meet(const ast::Statement& statement) override {
    if (constructOf(statement) == construct_) replace(statement.span, "when dead {}");
  }
  void meet(const ast::Expression& expression) override {
    if (constructOf(expression) == construct_) replace(expression.span, " void ");
  }

  void replace(Span span, std::string_view standIn) {
    if (span.begin < copiedTo_) return;  // It went with the one around it.
    kept_.append(text_.substr(copiedTo_, span.begin - copiedTo_)).append(standIn);
    copiedTo_ = span.end;
  }

  std::string_view text_;
  std::string_view construct_;
  std::string kept_;
  uint32_t copiedTo_ = 0;
};

}  // namespace

std::optional<std::string> withoutConstruct(const Source& source, std::string_view construct) {
  Cutter cutter(source, construct);
  cutter.walk(parse(source).body);
  return cutter.finish();
}

}  // namespace myxo
