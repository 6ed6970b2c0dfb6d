#include "myxo/format/migrate.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "myxo/format/words.h"
#include "myxo/syntax/mistakes.h"
#include "myxo/syntax/parse.h"
#include "myxo/syntax/parser.h"
#include "myxo/syntax/walker.h"

namespace myxo {
namespace {

using enum TokenKind;

// 1.5 has only `\n` and `\t`, and drops the backslash before any other letter or digit.
std::string withoutIdleBackslashes(std::string_view token) {
  std::string text;
  for (size_t i = 0; i < token.size(); ++i) {
    if (token[i] == '\\') {
      const char escaped = token[++i];
      const bool isMark = static_cast<uint8_t>(escaped) < 0x80 && !isNamePart(escaped);
      if (isMark || escaped == 'n' || escaped == 't') text += '\\';
    }
    text += token[i];
  }
  return text;
}

// The source as today's lexer must see it to cut it where 1.5 does: there the brace of `\u{` opens an interpolation.
// Every token stays in its place.
std::string forLexer(const Source& source) {
  std::string text(source.text());
  for (size_t at = text.find("\\u{"); at != std::string::npos; at = text.find("\\u{", at)) text[++at] = 'z';
  return text;
}

class OldParser final : public Parser {
 public:
  OldParser(const Source& source, std::string_view lexed, CompileMeter& meter)
      : Parser(source, lexed, meter, nullptr) {}

 private:
  [[nodiscard]] bool atContinuation(TokenKind kind) const override { return at(kind); }
  [[nodiscard]] std::string decode(const Token& token) const override {
    return decodeText(withoutIdleBackslashes(text(token)), token.span.begin);
  }
  ast::Expression meshKey() override { return expression(); }
  ast::Expression operandOfNot() override { return unary(); }
};

// What can be rewritten: mesh keys, lines that continue another, `not`, and escapes.
class Rewriter final : public ast::Walker {
 public:
  explicit Rewriter(const Source& source)
      : source_(source), tokens_(format::tokensOf(forLexer(source))), edits_(tokens_.size()) {}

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
      text += concat({movesUp ? "" : gap, before, isText ? withoutIdleBackslashes(token) : std::string(token), after,
                      movesUp ? gap : ""});
      offset = span.end;
    }
    return text;
  }

 private:
  struct Edit {
    std::string before;
    std::string after;
    bool continues = false;  // It must not start a line.
  };

  // Of the first token at or after `offset`.
  [[nodiscard]] size_t indexAt(uint32_t offset) const {
    const auto found = std::ranges::lower_bound(tokens_, offset, {}, [](const Token& each) { return each.span.begin; });
    return found - tokens_.begin();
  }

  void meet(const ast::Statement& statement) override {
    statementBegin_ = statement.span.begin;
    if (const auto* needs = std::get_if<ast::Needs>(&statement.node)) {
      for (const ast::Need& need : needs->needs) {
        const size_t next = indexAt(need.name.span.end);
        if (tokens_[next].kind == LeftParen) edits_[next].continues = true;
      }
    }
  }

  void meet(const ast::Expression& expression) override {
    if (const auto* mesh = expression.as<ast::MeshLiteral>()) {
      for (const ast::Expression& key : mesh->keys) bracket(key);
    }
    if (const auto* unary = expression.as<ast::Unary>(); unary && unary->op == Not) keepNotTight(expression.span);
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
    enclose(first, last, "[", "]");
  }

  // Outer expressions are met first, so these marks go inside any that are there.
  void enclose(size_t first, size_t last, std::string_view opener, std::string_view closer) {
    edits_[first].before += opener;
    edits_[last].after.insert(0, closer);
  }

  // In 1.5 `not` binds tighter than any binary operator.
  void keepNotTight(Span negation) {
    const size_t next = indexAt(negation.end);
    if (precedenceOf(tokens_[next].kind) < precedenceOf(Equal)) return;
    const bool opensStatement = negation.begin == statementBegin_;  // Then its bracket must not look like a call.
    enclose(indexAt(negation.begin), next - 1, opensStatement ? "\n(" : "(", ")");
  }

  const Source& source_;
  std::vector<Token> tokens_;
  std::vector<Edit> edits_;  // By token.
  uint32_t statementBegin_ = 0;
};

bool isSurelyNumber(const ast::Expression& expression) {
  if (const auto* literal = expression.as<ast::Literal>()) return std::holds_alternative<double>(literal->value);
  if (const auto* unary = expression.as<ast::Unary>()) return unary->op == Minus;
  const auto* chain = expression.as<ast::Chain>();
  const TokenKind last = chain ? chain->operators.back().kind : End;
  return last == Minus || last == Star || last == Slash || last == Percent;
}

// What can't: the fence's rules, what modules share, and code that is now a syntax error.
class Reviewer final : public ast::Walker {
 public:
  Reviewer(const Source& source, const ast::Tree& tree) : tree_(tree), notes_(findMistakes(source, tree)) {}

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
    if (isAtTopLevel() && hasRunCode_) {
      notes_.push_back({"late-needs", span, "in 2.0 this `needs` also governs the code above it",
                        "make sure that its names and budgets suit that code too", Severity::Warning});
    }
  }

  // A call is met before its callee, and a pipeline, which passes another first argument, before its calls.
  void meet(const ast::Expression& expression) override {
    if (const auto* chain = expression.as<ast::Chain>(); chain && chain->kind() == Pipe) {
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

ast::Tree parseOldSyntax(const Source& source) {
  requireReadable(source);
  CompileMeter unlimited;
  return OldParser(source, forLexer(source), unlimited).file();
}

Migration migrate(const Source& source, const FormatOptions& options) {
  const ast::Tree tree = parseOldSyntax(source);
  Rewriter rewriter(source);
  rewriter.walk(tree.body);
  Reviewer reviewer(source, tree);
  reviewer.walk(tree.body);

  Migration migration{format::asFile(rewriter.result()), reviewer.notes()};
  const bool isValid = !hasErrors(migration.notes);
  if (migration.notes.size() > kMostDiagnostics) migration.notes.resize(kMostDiagnostics);
  try {
    if (isValid) migration.source = formatSource(Source(migration.source), options);
  } catch (Diagnostic& limit) {
    limit.span = {};  // The added brackets passed a limit, at a place that the 1.5 source doesn't have.
    throw;
  }
  return migration;
}

}  // namespace myxo
