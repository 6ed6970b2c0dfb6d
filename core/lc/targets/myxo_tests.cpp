#include "lc/targets/myxo_tests.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

#include "base/text.h"
#include "myxo/analysis/survey.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/syntax/parse.h"
#include "myxo/syntax/walker.h"

namespace myxo::lc {
namespace {

using Names = std::set<std::string_view>;

// The builtins that the tests use and the names that they seed: a flat `weave` would replace either.
class NamesAtRisk final : public ast::Walker {
 public:
  explicit NamesAtRisk(const ast::Tree& tests) : tree_(tests) { walk(tests.body); }

  [[nodiscard]] Names all() const {
    if (!weavesFlat_) return {};
    Names names = builtins_;
    const Survey survey(tree_);
    for (size_t symbol = 0; symbol < survey.globals.size(); ++symbol) {
      if (survey.globals[symbol].seedCount > 0) names.insert(tree_.symbols[symbol].text);
    }
    for (const Variable& local : survey.names.variables) {
      if (weavesInBlock_ && !local.holdsWoven) names.insert(tree_.symbols[local.symbol].text);
    }
    return names;
  }

 private:
  void meet(const ast::Statement& statement) override {
    const auto* weave = std::get_if<ast::Weave>(&statement.node);
    if (!weave || weave->alias) return;
    weavesFlat_ = true;
    weavesInBlock_ = weavesInBlock_ || !isAtTopLevel();
  }

  void meet(const ast::Expression& expression) override {
    const auto* name = expression.as<ast::Name>();
    if (name && !builtinNamed(tree_.text(*name)).isAbsent()) builtins_.insert(tree_.text(*name));
  }

  const ast::Tree& tree_;
  Names builtins_;
  bool weavesFlat_ = false;
  bool weavesInBlock_ = false;  // Only then can it reach a local.
};

class Inspector final : public ast::Walker {
 public:
  Inspector(const Source& source, const ast::Tree& tree, Names atRisk)
      : source_(source), tree_(tree), atRisk_(std::move(atRisk)) {
    walk(tree.body);
  }

  std::string problem;

 private:
  void meet(const ast::Statement& statement) override {
    if (!problem.empty() || statement.span.begin < endOfTest_) return;
    if (std::holds_alternative<ast::Test>(statement.node)) endOfTest_ = statement.span.end;
    if (std::holds_alternative<ast::Expect>(statement.node))
      report(statement, "remove this `expect`. It belongs only inside a `test`.");
    if (const auto* expose = std::get_if<ast::Expose>(&statement.node)) {
      const std::string_view name = tree_.text(expose->name);
      if (atRisk_.contains(name))
        report(statement, concat({"do not expose ", quote(name), ". It would replace a name that the tests rely on."}));
    }
  }

  void meet(const ast::Expression&) override {}

  void report(const ast::Statement& statement, std::string_view what) {
    problem = concat({"line ", source_.line(statement.span.begin), ": ", what});
  }

  const Source& source_;
  const ast::Tree& tree_;
  Names atRisk_;
  uint32_t endOfTest_ = 0;
};

bool isData(const ast::Expression& expression) {
  if (const auto* list = expression.as<ast::ListLiteral>()) return std::ranges::all_of(list->items, isData);
  if (const auto* mesh = expression.as<ast::MeshLiteral>())
    return std::ranges::all_of(mesh->keys, isData) && std::ranges::all_of(mesh->values, isData);
  if (const auto* unary = expression.as<ast::Unary>()) return isData(*unary->operand);
  return expression.as<ast::Literal>() != nullptr;
}

bool isCallOnData(const ast::Expression& expression) {
  const auto* postfix = expression.as<ast::Postfix>();
  return postfix && postfix->base->as<ast::Name>() && postfix->suffixes.back().isCall &&
         std::ranges::all_of(postfix->suffixes,
                             [](const ast::Suffix& suffix) { return std::ranges::all_of(suffix.arguments, isData); });
}

class CallFinder final : public ast::Walker {
 public:
  explicit CallFinder(const Source& source) : source_(source) { walk(parse(source).body); }

  std::map<uint32_t, std::string> calls;

 private:
  void meet(const ast::Statement& statement) override {
    const auto* expect = std::get_if<ast::Expect>(&statement.node);
    if (!expect) return;
    const uint32_t line = source_.line(statement.span.begin);
    if (std::exchange(lastLine_, line) == line) {
      calls.erase(line);
    } else if (isCallOnData(expect->subject)) {
      calls[line] = source_.text(expect->subject.span);
    }
  }

  void meet(const ast::Expression&) override {}

  const Source& source_;
  uint32_t lastLine_ = 0;
};

}  // namespace

std::map<uint32_t, std::string> testedCalls(std::string tests) {
  const Source source(std::move(tests));
  try {
    return CallFinder(source).calls;
  } catch (const Diagnostic&) {
    return {};
  }
}

std::string tamperingProblem(std::string artifact, std::string tests) {
  const Source artifactSource(std::move(artifact));
  const Source testSource(std::move(tests));
  try {
    const ast::Tree artifactTree = parse(artifactSource);
    const ast::Tree testTree = parse(testSource);
    return Inspector(artifactSource, artifactTree, NamesAtRisk(testTree).all()).problem;
  } catch (const Diagnostic&) {
    return {};
  }
}

}  // namespace myxo::lc
