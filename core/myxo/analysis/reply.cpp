#include "myxo/analysis/reply.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text.h"
#include "myxo/analysis/survey.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/format/format.h"
#include "myxo/format/respell.h"
#include "myxo/format/rewrites.h"
#include "myxo/syntax/parser.h"
#include "myxo/syntax/walker.h"

namespace myxo {
namespace {

using enum TokenKind;
using Part = Rewrites::Part;

// Far more than a model writes at once. Some of the work is quadratic in the depth of nesting.
constexpr size_t kLongestReply = 64 << 10;
// Rewriting recurses once for each method in a chain.
constexpr size_t kMostSuffixes = 16;

// Other languages' names for builtins that take the same arguments, the subject first.
constexpr std::array<std::pair<std::string_view, std::string_view>, 20> kBuiltinAliases{{
    {"append", "push"},        {"includes", "contains"}, {"indexOf", "find"},     {"items", "entries"},
    {"toUpperCase", "upper"},  {"toLowerCase", "lower"}, {"strip", "trim"},       {"startsWith", "starts"},
    {"startswith", "starts"},  {"endsWith", "ends"},     {"endswith", "ends"},    {"some", "any"},
    {"every", "all"},          {"sorted", "sort"},       {"reversed", "reverse"}, {"toString", "str"},
    {"replaceAll", "replace"}, {"length", "len"},        {"Number", "num"},       {"String", "str"},
}};

// As methods these change their subject, or take their arguments in another order.
constexpr std::array<std::string_view, 5> kUnlikeTheirMethods{"sort", "reverse", "reduce", "count", "find"};

std::string_view builtinFor(std::string_view name) {
  for (const auto& [alias, builtin] : kBuiltinAliases) {
    if (alias == name) return builtin;
  }
  return {};
}

bool isContainerLiteral(const ast::Expression& each) {
  return each.as<ast::ListLiteral>() || each.as<ast::MeshLiteral>();
}

const std::string* textOf(const ast::Expression& expression) {
  const auto* literal = expression.as<ast::Literal>();
  return literal ? std::get_if<std::string>(&literal->value) : nullptr;
}

bool isPlainValue(const ast::Expression& expression) {
  if (const auto* list = expression.as<ast::ListLiteral>()) return std::ranges::all_of(list->items, isPlainValue);
  if (const auto* mesh = expression.as<ast::MeshLiteral>()) return std::ranges::all_of(mesh->values, isPlainValue);
  const auto* negated = expression.as<ast::Unary>();
  return negated ? negated->op == Minus && isPlainValue(*negated->operand) : expression.as<ast::Literal>() != nullptr;
}

// The keys that the reply gives to meshes of its own, which are then no methods.
class KeyFinder final : public ast::Walker {
 public:
  std::set<std::string_view> keys;

 private:
  void meet(const ast::Statement& statement) override {
    const auto* assign = std::get_if<ast::Assign>(&statement.node);
    if (const auto* slot = assign ? assign->target.as<ast::Postfix>() : nullptr)
      add(slot->suffixes.back().arguments.front());
  }
  void meet(const ast::Expression& expression) override {
    if (const auto* mesh = expression.as<ast::MeshLiteral>()) {
      for (const ast::Expression& key : mesh->keys) add(key);
    }
  }
  void add(const ast::Expression& key) {
    if (const std::string* text = textOf(key)) keys.insert(*text);
  }
};

class Translator final : public ast::Walker {
 public:
  Translator(const Source& source, const ast::Tree& tree, const ReplyHost& host)
      : source_(source), tree_(tree), host_(host), survey_(tree), rewrites_(source) {
    KeyFinder finder;
    finder.walk(tree.body);
    ownKeys_ = std::move(finder.keys);
    for (const Survey::Use& use : survey_.uses) ++useCounts_[use.name.symbol];
  }

  std::string body() {
    dropRedefinedInputs();
    seedFirstAssignments(tree_.body);
    walk(tree_.body);
    return rewrites_.render({0, static_cast<uint32_t>(source_.text().size())});
  }

  // For the capabilities that the reply names and doesn't declare.
  [[nodiscard]] std::string needs() const {
    std::set<std::string_view> declared;
    for (const ast::Need* need : survey_.needs) declared.insert(tree_.text(need->name));
    std::string names;
    const auto add = [&](const ast::Name& name) {
      const std::string_view text = tree_.text(name);
      if (std::ranges::count(host_.capabilities, text) > 0 && declared.insert(text).second) addToList(names, text);
    };
    for (const Survey::Use& use : survey_.uses) {
      if (survey_.mayBePredefined(use.name)) add(use.name);
    }
    std::ranges::for_each(survey_.grants, add);
    return names.empty() ? "" : concat({"needs ", names, "\n"});
  }

 private:
  [[nodiscard]] bool isHostGlobal(const ast::Name& name) const {
    return std::ranges::count(host_.globals, tree_.text(name)) > 0;
  }

  // Whether nothing gives the name a meaning: not the reply, the host or a module, nor a builtin.
  [[nodiscard]] bool isUndefined(const ast::Name& name) const {
    return survey_.mustBeGlobal(name) && survey_.globals[name.symbol].seedCount == 0 &&
           !survey_.names.weavesIntoGlobals && !isHostGlobal(name) &&
           std::ranges::count(host_.capabilities, tree_.text(name)) == 0 && builtinNamed(tree_.text(name)).isAbsent();
  }

  // A model often starts by giving an input made-up data, which would hide the real.
  void dropRedefinedInputs() {
    std::map<uint32_t, uint32_t> firstUses;
    for (const Survey::Use& use : survey_.uses) firstUses.try_emplace(use.name.symbol, use.name.span.begin);
    for (const auto& [span, node] : tree_.body.statements) {
      const auto* seed = std::get_if<ast::Seed>(&node);
      const auto* assign = std::get_if<ast::Assign>(&node);
      const ast::Name* name = seed ? &seed->name : nullptr;
      if (assign && assign->op.kind == Assign) name = assign->target.as<ast::Name>();
      if (!name || !isHostGlobal(*name) || !isPlainValue(seed ? seed->value : assign->value)) continue;
      if (!firstUses.contains(name->symbol) || firstUses[name->symbol] >= span.begin) rewrites_.replace(span, {});
    }
  }

  // `x = 1` with no `seed`, as in Python, makes a name for the rest of its block.
  void seedFirstAssignments(const ast::Block& block) {
    for (const auto& [span, node] : block.statements) {
      const auto* assign = std::get_if<ast::Assign>(&node);
      const auto* name = assign && assign->op.kind == Assign ? assign->target.as<ast::Name>() : nullptr;
      // One that is never read is more likely a misspelling.
      if (!name || !isUndefined(*name) || useCounts_[name->symbol] < 2 || seededUntil_[name->symbol] > span.begin)
        continue;
      seededUntil_[name->symbol] = block.span.end;
      rewrites_.replace(name->span, {concat({"seed ", tree_.text(*name)})});
    }
  }

  void meet(const ast::Statement& statement) override {
    const auto& node = statement.node;
    if (const auto* agent = std::get_if<ast::AgentDeclaration>(&node)) seedFirstAssignments(agent->agent.body);
    if (const auto* loop = std::get_if<ast::ForEach>(&node)) seedFirstAssignments(loop->body);
    if (const auto* loop = std::get_if<ast::Reinforce>(&node)) seedFirstAssignments(loop->body);
    if (const auto* expression = std::get_if<ast::Expression>(&node)) loopInPlaceOfCallback(*expression);
  }

  void meet(const ast::Expression& expression) override {
    if (const auto* chain = expression.as<ast::Chain>()) compareContents(*chain, expression.span);
    if (const auto* postfix = expression.as<ast::Postfix>(); postfix && postfix->suffixes.size() <= kMostSuffixes) {
      for (size_t i = 0; i < postfix->suffixes.size(); ++i) callBuiltin(*postfix, i, expression.span.begin);
    }
    const auto* name = expression.as<ast::Name>();
    if (name && isUndefined(*name) && !survey_.globals[name->symbol].isChanged &&
        name->span.end < source_.text().size() && source_.text()[name->span.end] == '(' &&
        !builtinFor(tree_.text(*name)).empty()) {
      rewrites_.replace(name->span, {std::string(builtinFor(tree_.text(*name)))});
    }
  }

  // `xs.forEach(x => { ... })`. In the callback `return` would mean `continue`, so one that has any is left alone.
  void loopInPlaceOfCallback(const ast::Expression& expression) {
    const auto* postfix = expression.as<ast::Postfix>();
    if (!postfix || postfix->suffixes.size() < 2) return;
    const ast::Suffix& dot = postfix->suffixes.end()[-2];
    const ast::Suffix& call = postfix->suffixes.back();
    const auto* callback =
        call.isCall && call.arguments.size() == 1 ? call.arguments.front().as<ast::Agent>() : nullptr;
    if (source_.text(dot.span) != ".forEach" || ownKeys_.contains("forEach") || !callback ||
        callback->parameters.size() != 1)
      return;
    const std::vector<ast::Statement>& statements = callback->body.statements;
    const auto* only = statements.size() == 1 ? std::get_if<ast::Report>(&statements.front().node) : nullptr;
    const Span body = only && only->value ? only->value->span : callback->body.span;
    if (source_.text(body).find("report") != std::string_view::npos) return;
    rewrites_.replace(expression.span,
                      {"for each ", callback->parameters.front().name.span, " in ",
                       Span{expression.span.begin, dot.span.begin}, only ? " { " : " ", body, only ? " }" : ""});
  }

  // `scores != []`.
  void compareContents(const ast::Chain& chain, Span span) {
    const Token op = chain.operators.front();
    if ((op.kind != Equal && op.kind != NotEqual) || chain.operators.size() > 1) return;
    if (std::ranges::none_of(chain.operands, isContainerLiteral)) return;
    rewrites_.replace(span, {op.kind == Equal ? "same(" : "not same(", Span{span.begin, op.span.begin}, ",",
                             Span{op.span.end, span.end}, ")"});
  }

  // `xs.length` and `xs.push(x)`, where the suffix at `place` is the dot.
  void callBuiltin(const ast::Postfix& postfix, size_t place, uint32_t begin) {
    const ast::Suffix& dot = postfix.suffixes[place];
    if (!source_.text(dot.span).starts_with('.')) return;
    const std::string& key = *textOf(dot.arguments.front());
    if (ownKeys_.contains(key) || survey_.weaves) return;
    const Span subject{begin, dot.span.begin};
    const ast::Suffix* call = place + 1 < postfix.suffixes.size() && postfix.suffixes[place + 1].isCall
                                  ? &postfix.suffixes[place + 1]
                                  : nullptr;
    if (!call) {
      if (key == "length" && !host_.hasLengthKey) rewrites_.replace({begin, dot.span.end}, {"len(", subject, ")"});
      return;
    }
    const Span whole{begin, call->span.end};
    const Span arguments{call->span.begin + 1, call->span.end - 1};
    if (key == "join" && place == 0 && textOf(*postfix.base)) {
      return rewrites_.replace(whole, {"join(", arguments, ", ", subject, ")"});
    }
    const bool isOwnName = builtinNamed(key).isBuiltin() && std::ranges::count(kUnlikeTheirMethods, key) == 0;
    const std::string_view builtin = isOwnName ? key : builtinFor(key);
    if (!builtin.empty())
      rewrites_.replace(whole, {concat({builtin, "("}), subject, call->arguments.empty() ? "" : ", ", arguments, ")"});
  }

  const Source& source_;
  const ast::Tree& tree_;
  const ReplyHost& host_;
  Survey survey_;
  Rewrites rewrites_;
  std::set<std::string_view> ownKeys_;
  std::map<uint32_t, uint32_t> useCounts_;    // By symbol, as is the next.
  std::map<uint32_t, uint32_t> seededUntil_;  // The end of the block in which it was last given a `seed`.
};

}  // namespace

std::string myxoOfReply(std::string_view reply, const ReplyHost& host) {
  if (reply.size() > kLongestReply) return std::string(reply);
  std::vector<std::string> hostNames = host.capabilities;
  hostNames.insert(hostNames.end(), host.globals.begin(), host.globals.end());
  const Source source(respell(reply, hostNames));
  std::string script(source.text());
  std::string needs;
  try {
    // Not `parse`, which refuses the mistakes that are put right here.
    CompileMeter unlimited;
    const ast::Tree tree = Parser(source, unlimited, nullptr).file();
    Translator translator(source, tree, host);
    needs = translator.needs();
    script = translator.body();
    if (script != reply) script = formatSource(Source(script));
  } catch (const Diagnostic&) {  // NOLINT(bugprone-empty-catch): `check` finds it again, with its place in the result.
  }
  // A line that opens with a bracket starts a statement, so it can't be taken for the last name's bounds.
  return needs + script;
}

}  // namespace myxo
