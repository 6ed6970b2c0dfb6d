#include "myxo/analysis/survey.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "myxo/syntax/walker.h"

namespace myxo {
namespace {

bool isPlainlyNoMesh(const ast::Expression& each) { return each.as<ast::Literal>() || each.as<ast::ListLiteral>(); }

class Surveyor final : public ast::Walker {
 public:
  explicit Surveyor(Survey& survey) : survey_(survey) {}

 private:
  void meet(const ast::Statement& statement) override {
    const auto& node = statement.node;
    if (const auto* needs = std::get_if<ast::Needs>(&node)) {
      for (const ast::Need& need : needs->needs) survey_.needs.push_back(&need);
    }
    if (const auto* declaration = std::get_if<ast::AgentDeclaration>(&node)) {
      return seed(declaration->name, statement.span, &declaration->agent);
    }
    if (std::holds_alternative<ast::ForEach>(node) || std::holds_alternative<ast::Reinforce>(node))
      loopsEnd_ = std::max(loopsEnd_, statement.span.end);
    if (const auto* plain = std::get_if<ast::Seed>(&node)) {
      seed(plain->name, statement.span, plain->value.as<ast::Agent>());
      if (statement.span.begin < loopsEnd_) survey_.seedsInLoops.push_back(&statement);
    }
    if (const auto* pattern = std::get_if<ast::SeedPattern>(&node)) {
      for (const ast::Name& name : pattern->target.names) seed(name, statement.span);
    }
    if (const auto* take = std::get_if<ast::Take>(&node)) seed(take->name, statement.span);
    if (const auto* assign = std::get_if<ast::Assign>(&node)) change(assign->target);
    if (const auto* decay = std::get_if<ast::Decay>(&node)) change(decay->target);
    if (const auto* weave = std::get_if<ast::Weave>(&node)) {
      survey_.weaves = true;
      survey_.grants.insert(survey_.grants.end(), weave->grants.begin(), weave->grants.end());
      if (weave->alias) seed(*weave->alias, statement.span);
    }
  }

  void meet(const ast::Expression& expression) override {
    const auto* chain = expression.as<ast::Chain>();
    if (chain && chain->kind() == TokenKind::Pipe) {
      for (const ast::Expression& stage : std::span(chain->operands).subspan(1)) {
        const auto* call = stage.as<ast::Postfix>();
        if (!call) noteCall(stage, 1);
        if (call && call->suffixes.size() == 1 && call->suffixes[0].isCall) noteCall(*call->base, 1);
      }
    }
    if (const auto* postfix = expression.as<ast::Postfix>(); postfix && postfix->suffixes[0].isCall) {
      noteCall(*postfix->base, static_cast<uint32_t>(postfix->suffixes[0].arguments.size()));
      const auto* callee = postfix->base->as<ast::Name>();
      if (callee && std::ranges::any_of(postfix->suffixes[0].arguments, isPlainlyNoMesh))
        passNoMesh_.insert(callee->id);
    }
    if (const auto* name = expression.as<ast::Name>()) {
      const auto call = argumentCounts_.extract(name->id);
      survey_.uses.push_back(
          {*name, isInAgent(), !call.empty(), call ? call.mapped() : 0, passNoMesh_.erase(name->id) == 0});
    }
  }

  // A call is met before its callee, and a pipeline before its calls.
  void noteCall(const ast::Expression& callee, uint32_t moreArguments) {
    if (const auto* name = callee.as<ast::Name>()) argumentCounts_[name->id] += moreArguments;
  }

  void seed(const ast::Name& name, Span statement, const ast::Agent* agent = nullptr) {
    if (const Variable* local = survey_.names.references[name.id].variable) {
      survey_.agentsOfLocals[local->id] = agent;
      return;
    }
    Survey::GlobalFacts& facts = survey_.globals[name.symbol];
    ++facts.seedCount;
    facts.seededFrom = std::min(facts.seededFrom, agent ? statement.begin : statement.end);
    facts.agent = agent;
  }

  void change(const ast::Expression& target) {
    const auto* name = target.as<ast::Name>();
    if (name && survey_.mayBeGlobal(*name)) survey_.globals[name->symbol].isChanged = true;
  }

  Survey& survey_;
  uint32_t loopsEnd_ = 0;                        // Of the outermost loop met last.
  std::map<uint32_t, uint32_t> argumentCounts_;  // By the id of a callee that is still to be met.
  std::set<uint32_t> passNoMesh_;                // Likewise.
};

Resolution resolveAll(const ast::Tree& tree) {
  CompileMeter unlimited;  // The parser has counted the tree, and the resolver limits itself.
  return resolve(tree, {.includesTests = true, .hidesGlobals = false}, unlimited);
}

}  // namespace

Survey::Survey(const ast::Tree& tree)
    : names(resolveAll(tree)), globals(tree.symbols.size()), agentsOfLocals(names.variables.size()) {
  Surveyor(*this).walk(tree.body);
}

}  // namespace myxo
