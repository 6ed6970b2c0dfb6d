#include "myxo/format/migrate.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "myxo/format/words.h"
#include "myxo/syntax/parse.h"
#include "myxo/syntax/walker.h"

namespace myxo {
namespace {

using enum TokenKind;

// In 1.5, `\r` is the letter.
std::string withoutReturnEscapes(std::string_view token) {
  std::string text;
  for (size_t i = 0; i < token.size(); ++i) {
    if (token[i] == '\\') {
      if (token[++i] != 'r') text += '\\';
    }
    text += token[i];
  }
  return text;
}

// What can be rewritten: mesh keys, lines that continue another, and `\r`.
class Rewriter final : public ast::Walker {
 public:
  explicit Rewriter(const Source& source)
      : source_(source), tokens_(format::tokensOf(source.text())), edits_(tokens_.size()) {}

  [[nodiscard]] std::string result() const {
    std::string text;
    uint32_t offset = 0;
    for (size_t i = 0; i < tokens_.size(); ++i) {
      const auto& [kind, startsLine, span] = tokens_[i];
      const auto& [before, after, continues] = edits_[i];
      const std::string_view gap = source_.text({offset, span.begin});
      const std::string_view token = source_.text(span);
      const bool movesUp = continues && startsLine;
      const bool isText = kind >= Text && kind <= TextClose;
      text += concat({movesUp ? "" : gap, before, isText ? withoutReturnEscapes(token) : std::string(token), after,
                      movesUp ? gap : ""});
      offset = span.end;
    }
    return text;
  }

 private:
  struct Edit {
    std::string_view before;
    std::string_view after;
    bool continues = false;  // It must not start a line.
  };

  // Of the first token at or after `offset`.
  [[nodiscard]] size_t indexAt(uint32_t offset) const {
    const auto found = std::ranges::lower_bound(tokens_, offset, {}, [](const Token& each) { return each.span.begin; });
    return found - tokens_.begin();
  }

  void meet(const ast::Statement& statement) override {
    if (const auto* needs = std::get_if<ast::Needs>(&statement.node)) {
      for (const ast::Need& need : needs->needs) {
        const size_t next = indexAt(need.name.span.end);
        if (tokens_[next].kind == LeftParen) edits_[next].continues = true;
      }
    }
    if (std::holds_alternative<ast::Weave>(statement.node)) {
      // A pathway of this name would become part of the `weave`.
      const size_t next = indexAt(statement.span.end);
      if (source_.text(tokens_[next].span) == "granting" && tokens_[next + 1].kind == Name) edits_[next] = {"\n(", ")"};
    }
  }

  void meet(const ast::Expression& expression) override {
    if (const auto* mesh = expression.as<ast::MeshLiteral>()) {
      for (const ast::Expression& key : mesh->keys) bracket(key);
    }
    if (const auto* postfix = expression.as<ast::Postfix>()) {
      for (const ast::Suffix& suffix : postfix->suffixes) edits_[indexAt(suffix.span.begin)].continues = true;
    }
    if (const auto* chain = expression.as<ast::Chain>()) {
      for (const Token& each : chain->operators) edits_[indexAt(each.span.begin)].continues = each.kind == Minus;
    }
  }

  void bracket(const ast::Expression& key) {
    size_t first = indexAt(key.span.begin);
    size_t last = indexAt(key.span.end) - 1;
    for (; tokens_[first - 1].kind == LeftParen; --first) ++last;
    const TokenKind start = tokens_[first].kind;
    const bool isConstant = first == last && (start == Number || start == Text);
    if (isConstant || (start == TextOpen && key.as<ast::Interpolation>())) return;
    edits_[first].before = "[";
    edits_[last].after = "]";
  }

  const Source& source_;
  std::vector<Token> tokens_;
  std::vector<Edit> edits_;  // By token.
};

bool isSurelyNumber(const ast::Expression& expression) {
  if (const auto* literal = expression.as<ast::Literal>()) return std::holds_alternative<double>(literal->value);
  if (const auto* unary = expression.as<ast::Unary>()) return unary->op == Minus;
  const auto* chain = expression.as<ast::Chain>();
  const TokenKind last = chain ? chain->operators.back().kind : End;
  return last == Minus || last == Star || last == Slash || last == Percent;
}

// What can't: the fence's rules, and what modules share.
class Reviewer final : public ast::Walker {
 public:
  explicit Reviewer(const ast::Tree& tree) : tree_(tree) {}

  std::vector<Diagnostic> notes() {
    for (const ast::Name& use : otherUses_) {
      if (capped_.erase(use.symbol) == 0) continue;
      notes_.push_back({"max-needs-amount", use.span,
                        concat({"2.0 refuses a call of ", quote(tree_.text(use)),
                                " that has no numeric amount, since it has a `max`"}),
                        "make sure that every call passes its amount first, or bound the calls with `per_run`",
                        Severity::Warning});
    }
    std::ranges::sort(notes_, {}, [](const Diagnostic& note) { return note.span.begin; });
    return std::move(notes_);
  }

 private:
  void meet(const ast::Statement& statement) override {
    if (const auto* needs = std::get_if<ast::Needs>(&statement.node)) return review(*needs, statement.span);
    if (isAtTopLevel() && !std::holds_alternative<ast::AgentDeclaration>(statement.node)) hasRunCode_ = true;
    if (!std::holds_alternative<ast::Weave>(statement.node)) return;
    notes_.push_back({"module-scope", statement.span,
                      "in 2.0 a module shares no pathways, routers or manifest with the file that weaves it",
                      "convert the module too, pass it what it reads, and if it calls capabilities, declare them in "
                      "both files and add `granting`",
                      Severity::Warning});
  }

  void review(const ast::Needs& needs, Span span) {
    for (const ast::Need& need : needs.needs) {
      if (need.bounds.max != kUnbounded) capped_.insert(need.name.symbol);
    }
    if (!isAtTopLevel()) {
      notes_.push_back({"nested-needs", span, "in 2.0 `needs` stands only at the top level",
                        "move it there, if the whole file may have these capabilities; then format the file"});
    } else if (hasRunCode_) {
      notes_.push_back({"late-needs", span, "in 2.0 this `needs` also governs the code above it",
                        "make sure that its names and budgets suit that code too", Severity::Warning});
    }
  }

  // A call is met before its callee, and a pipeline, which passes another first argument, before its calls.
  void meet(const ast::Expression& expression) override {
    if (const auto* chain = expression.as<ast::Chain>(); chain && chain->operators.front().kind == Pipe) {
      for (size_t i = 1; i < chain->operands.size(); ++i) stages_.insert(&chain->operands[i]);
    }
    if (const auto* call = expression.as<ast::Postfix>(); call && !stages_.contains(&expression)) {
      const auto& [isCall, span, arguments] = call->suffixes.front();
      if (isCall && !arguments.empty() && isSurelyNumber(arguments.front())) givenAmount_ = call->base.get();
    }
    if (const auto* name = expression.as<ast::Name>(); name && &expression != givenAmount_) otherUses_.push_back(*name);
  }

  const ast::Tree& tree_;
  std::vector<Diagnostic> notes_;
  bool hasRunCode_ = false;
  std::set<uint32_t> capped_;  // Symbols that are declared with a `max`.
  std::set<const ast::Expression*> stages_;
  const ast::Expression* givenAmount_ = nullptr;  // The latest callee that surely is.
  std::vector<ast::Name> otherUses_;
};

}  // namespace

Migration migrate(const Source& source, const FormatOptions& options) {
  const ast::Tree tree = parse(source, Edition::Myxo15);
  Rewriter rewriter(source);
  rewriter.walk(tree.body);
  Reviewer reviewer(tree);
  reviewer.walk(tree.body);

  Migration migration{format::asFile(rewriter.result()), reviewer.notes()};
  const bool isValid = !hasErrors(migration.notes);
  if (migration.notes.size() > kMostDiagnostics) migration.notes.resize(kMostDiagnostics);
  try {
    if (isValid) migration.source = formatSource(Source(migration.source), Edition::Myxo20, options);
  } catch (Diagnostic& limit) {
    limit.span = {};  // The added brackets passed a limit, at a place that the 1.5 source doesn't have.
    throw;
  }
  return migration;
}

}  // namespace myxo
