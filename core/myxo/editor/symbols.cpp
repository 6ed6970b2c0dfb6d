#include "myxo/editor/symbols.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/sorting.h"
#include "base/utf8.h"
#include "myxo/analysis/survey.h"
#include "myxo/syntax/parse.h"
#include "myxo/syntax/walker.h"

namespace myxo::editor {
namespace {

// Source would drop each CR, and an editor's offsets count them.
std::string withSpacesForReturns(std::string_view source) {
  std::string text(source);
  for (size_t at = 0; (at = text.find("\r\n", at)) != std::string::npos;) text[at] = ' ';
  return text;
}

// The first word that starts at `offset` or later.
uint32_t wordFrom(const SymbolTable& symbols, uint32_t offset) {
  const auto beginOf = [](const Word& word) { return word.token.span.begin; };
  return static_cast<uint32_t>(std::ranges::lower_bound(symbols.words, offset, {}, beginOf) - symbols.words.begin());
}

class Collector final : public ast::Walker {
 public:
  Collector(SymbolTable& symbols, const ast::Tree& tree) : symbols_(symbols), tree_(tree), survey_(tree) {}

  void run() {
    symbols_.scopes.resize(tree_.blockCount);
    scopeOfVariable_.resize(survey_.names.variables.size());
    for (uint32_t id = 0; id < tree_.blockCount; ++id) {
      symbols_.scopes[id].span = id == 0 ? tree_.body.span : survey_.names.scopes[id].span;
      for (const Variable* variable : survey_.names.scopes[id].variables) scopeOfVariable_[variable->id] = id;
    }
    walk(tree_.body);
    fileDeclarations();
    for (const Survey::Use& use : survey_.uses) link(use.name, Role::Uses, declarationFor(use));
    for (const ast::Name& name : survey_.grants) link(name, Role::Grants, kNone);
    for (const ast::Name& name : exposed_) {
      link(name, Role::Uses, latest({nullptr, name.symbol}, kNone, false));
      symbols_.exposed.push_back(wordFrom(symbols_, name.span.begin));
    }
    for (Weave& weave : symbols_.weaves) {
      if (weave.alias != kNone) weave.alias = symbols_.words[weave.alias].declaration;
    }
  }

 private:
  // A local variable, or null and the symbol of a global.
  using Pathway = std::pair<const Variable*, uint32_t>;

  struct Found {
    Declaration declaration;
    Pathway pathway;
  };

  [[nodiscard]] uint32_t endBefore(uint32_t offset) const {
    const uint32_t word = wordFrom(symbols_, offset);
    return word == 0 ? 0 : symbols_.words[word - 1].token.span.end;
  }
  [[nodiscard]] uint32_t beginBefore(uint32_t offset) const {
    return symbols_.words[wordFrom(symbols_, offset) - 1].token.span.begin;
  }

  void list(Kind kind, Span name, Span whole, uint32_t headEnd, uint32_t scope = kNone, uint32_t seededAt = kNone,
            Pathway pathway = {}) {
    if (name.begin == name.end) return;
    found_.push_back(
        {{kind, name, whole, {whole.begin, headEnd}, {endBefore(whole.begin), whole.begin}, scope, seededAt}, pathway});
  }

  void declare(Kind kind, const ast::Name& name, Span whole, uint32_t seededAt, uint32_t headEnd = kNone) {
    const Variable* local = survey_.names.references[name.id].variable;
    list(kind, name.span, whole, std::min(headEnd, whole.end), local ? scopeOfVariable_[local->id] : 0, seededAt,
         {local, name.symbol});
  }

  void declareAll(const ast::Destructuring& target, uint32_t seededAt) {
    for (const ast::Name& name : target.names) declare(Kind::Variable, name, name.span, seededAt);
  }

  void declareParameters(const ast::Agent& agent) {
    symbols_.scopes[agent.body.id] = {agent.signature.through(agent.body.span), true};
    for (const auto& [name, type, fallback, isRest] : agent.parameters) {
      Span whole{isRest ? beginBefore(name.span.begin) : name.span.begin, name.span.end};
      if (type != Type::Any) whole.end = symbols_.words[wordFrom(symbols_, name.span.end) + 1].token.span.end;
      if (fallback) whole.end = fallback->span.end;
      declare(Kind::Parameter, name, whole, whole.end);
    }
  }

  void note(const ast::Seed& seed, Span span) {
    const bool isAgent = seed.value.as<ast::Agent>() != nullptr;
    declare(isAgent ? Kind::Agent : Kind::Variable, seed.name, span, isAgent ? seed.name.span.end : span.end);
  }
  void note(const ast::AgentDeclaration& declared, Span span) {
    declare(Kind::Agent, declared.name, span, declared.name.span.end, endBefore(declared.agent.body.span.begin));
    declareParameters(declared.agent);
  }
  void note(const ast::SeedPattern& seed, Span span) { declareAll(seed.target, span.end); }
  void note(const ast::Take& take, Span span) { declare(Kind::Variable, take.name, span, span.end); }
  void note(const ast::ForEach& loop, Span span) {
    const Span head{span.begin, endBefore(loop.body.span.begin)};
    for (const ast::Name& name : loop.names) declare(Kind::Variable, name, head, head.end);
  }
  void note(const ast::Attempt& attempt, Span) {
    const Span name = attempt.error.span;
    declare(Kind::Variable, attempt.error, {beginBefore(name.begin), name.end}, name.end);
  }
  void note(const ast::Match& match, Span) {
    for (const ast::Arm& arm : match.arms) declareAll(arm.target, arm.target.pattern.span.end);
  }
  void note(const ast::Weave& weave, Span span) {
    const bool hasAlias = weave.alias && !tree_.text(*weave.alias).empty();
    if (hasAlias) declare(Kind::Module, *weave.alias, span.through(weave.alias->span), weave.alias->span.end);
    if (const auto* path = weave.path.as<ast::Literal>()) {
      // `alias` is a word until the declarations are numbered.
      symbols_.weaves.push_back({std::get<std::string>(path->value), wordFrom(symbols_, weave.path.span.begin),
                                 hasAlias ? wordFrom(symbols_, weave.alias->span.begin) : kNone});
    }
  }
  void note(const ast::Needs& needs, Span) {
    for (const ast::Need& need : needs.needs) list(Kind::Capability, need.name.span, need.span, need.span.end);
  }
  void note(const ast::Test& test, Span span) { list(Kind::Test, test.title.span, span, test.title.span.end); }
  void note(const ast::Expose& expose, Span) {
    if (!tree_.text(expose.name).empty()) exposed_.push_back(expose.name);
  }
  template <typename DeclaresNothing>
  void note(const DeclaresNothing&, Span) {}

  void meet(const ast::Statement& statement) override {
    std::visit([&](const auto& node) { note(node, statement.span); }, statement.node);
  }
  void meet(const ast::Expression& expression) override {
    if (const auto* agent = expression.as<ast::Agent>()) declareParameters(*agent);
  }

  void fileDeclarations() {
    sortBy(found_, [](const Found& each) { return each.declaration.name.begin; });
    for (const auto& [declaration, pathway] : found_) {
      const auto index = static_cast<uint32_t>(symbols_.declarations.size());
      symbols_.declarations.push_back(declaration);
      if (declaration.scope != kNone) byPathway_[pathway].push_back(index);
      Word& word = symbols_.words[wordFrom(symbols_, declaration.name.begin)];
      if (declaration.kind != Kind::Test) word = {word.token, Role::Declares, index};
    }
  }

  // The last that is seeded by `offset`. Failing that, the first if `mayRunLater`.
  [[nodiscard]] uint32_t latest(Pathway pathway, uint32_t offset, bool mayRunLater) const {
    const auto found = byPathway_.find(pathway);
    if (found == byPathway_.end()) return kNone;
    const std::vector<uint32_t>& all = found->second;
    const auto after =
        std::ranges::upper_bound(all, offset, {}, [&](uint32_t each) { return symbols_.declarations[each].seededAt; });
    if (after != all.begin()) return after[-1];
    return mayRunLater ? all.front() : kNone;
  }

  [[nodiscard]] uint32_t declarationFor(const Survey::Use& use) const {
    const auto in = [&](const Variable* variable) {
      return latest({variable, use.name.symbol}, use.name.span.begin, use.isInAgent);
    };
    const auto& [candidates, certain] = survey_.names.references[use.name.id];
    for (const Variable* candidate : candidates) {
      if (const uint32_t declaration = in(candidate); declaration != kNone) return declaration;
    }
    return in(certain);
  }

  void link(const ast::Name& name, Role role, uint32_t declaration) {
    Word& word = symbols_.words[wordFrom(symbols_, name.span.begin)];
    if (!tree_.text(name).empty()) word = {word.token, role, declaration};
  }

  SymbolTable& symbols_;
  const ast::Tree& tree_;
  Survey survey_;
  std::vector<uint32_t> scopeOfVariable_;
  std::vector<Found> found_;
  std::vector<ast::Name> exposed_;
  std::map<Pathway, std::vector<uint32_t>> byPathway_;  // Each one's declarations, in order.
};

}  // namespace

SymbolTable symbolsOf(std::string_view source, uint32_t caret) {
  // The limit is on the text with each CRLF as one byte.
  const size_t size = source.size() - static_cast<size_t>(std::ranges::count(source, '\r'));
  const bool isReadable = size <= kMaxSourceBytes && utf8::firstInvalid(source) == std::string_view::npos;
  SymbolTable result{.source = isReadable ? source : ""};
  Lexer lexer(result.source);
  do result.words.push_back({lexer.next()});
  while (result.words.back().token.kind != TokenKind::End);

  const Source parsed(withSpacesForReturns(result.source));
  if (parsed.text().size() != result.source.size()) return result;  // It began with a second byte-order mark.
  EditorNotes notes{.caret = caret};
  try {
    CompileMeter unlimited;
    std::vector<Diagnostic> errors;
    const ast::Tree tree = Parser(parsed, unlimited, &errors).file(&notes);
    Collector(result, tree).run();
  } catch (const Diagnostic&) {  // NOLINT(bugprone-empty-catch): `check` reports the limit that was passed.
  }
  for (const auto& [offset, role] : notes.roles) result.words[wordFrom(result, offset)].role = role;
  result.wordsAtCaret = std::move(notes.wordsAtCaret);
  return result;
}

uint32_t SymbolTable::wordAt(uint32_t offset) const {
  // The end of the file is never passed: it is empty, so it would hide a name that ends there.
  const auto endOf = [](const Word& word) { return word.token.span.end; };
  const auto after = std::ranges::upper_bound(words.begin(), words.end() - 1, offset, {}, endOf);
  const auto index = static_cast<uint32_t>(after - words.begin());
  const bool endsName = index > 0 && after[-1].token.span.end == offset && after[-1].token.kind == TokenKind::Name;
  if (endsName) return index - 1;
  return after->token.span.contains(offset) ? index : kNone;
}

}  // namespace myxo::editor
