#include "myxo/syntax/walker.h"

#include "base/overloaded.h"

namespace myxo::ast {

void Walker::walk(const Block& block) {
  ++blockDepth_;
  for (const Statement& statement : block.statements) walk(statement);
  --blockDepth_;
}

void Walker::walk(const Operand& operand) {
  if (operand) walk(*operand);
}

void Walker::walk(const std::vector<Expression>& expressions) {
  for (const Expression& expression : expressions) walk(expression);
}

void Walker::walk(const Agent& agent) {
  ++agentDepth_;
  for (const Parameter& parameter : agent.parameters) walk(parameter.fallback);
  walk(agent.body);
  --agentDepth_;
}

void Walker::walk(const Expression& expression) {
  meet(expression);
  std::visit(Overloaded{
                 [](const Literal&) {},
                 [](const Invalid&) {},
                 [](const Name&) {},
                 [this](const Interpolation& text) { walk(text.parts); },
                 [this](const ListLiteral& list) { walk(list.items); },
                 [this](const MeshLiteral& mesh) {
                   for (size_t i = 0; i < mesh.keys.size(); ++i) walkEach(mesh.keys[i], mesh.values[i]);
                 },
                 [this](const Agent& agent) { walk(agent); },
                 [this](const Unary& unary) { walk(unary.operand); },
                 [this](const Chain& chain) { walk(chain.operands); },
                 [this](const Postfix& postfix) {
                   walk(postfix.base);
                   for (const Suffix& suffix : postfix.suffixes) walk(suffix.arguments);
                 },
             },
             expression.node);
}

void Walker::walk(const Statement& statement) {
  meet(statement);
  std::visit(Overloaded{
                 [this](const Expression& expression) { walk(expression); },
                 [this](const Seed& seed) { walk(seed.value); },
                 [this](const SeedPattern& seed) { walk(seed.value); },
                 [this](const AgentDeclaration& declaration) { walk(declaration.agent); },
                 [this](const Assign& assign) { walkEach(assign.target, assign.value); },
                 [this](const Decay& decay) { walk(decay.target); },
                 [this](const Emit& emit) { walk(emit.values); },
                 [this](const When& when) {
                   for (const Branch& branch : when.branches) walkEach(branch.condition, branch.body);
                 },
                 [this](const Reinforce& loop) { walkEach(loop.subject, loop.body); },
                 [this](const ForEach& loop) { walkEach(loop.subject, loop.body); },
                 [this](const Report& report) { walk(report.value); },
                 [this](const Fail& fail) { walk(fail.value); },
                 [this](const Attempt& attempt) { walkEach(attempt.body, attempt.rescue); },
                 [this](const Match& match) {
                   walk(match.subject);
                   for (const Arm& arm : match.arms) walk(arm.body);
                 },
                 [this](const Weave& weave) { walk(weave.path); },
                 [this](const Give& give) { walkEach(give.item, give.channel); },
                 [this](const Take& take) { walk(take.channel); },
                 [](const Yield&) {},
                 [](const Break&) {},
                 [](const Continue&) {},
                 [](const Expose&) {},
                 [](const Needs&) {},
                 [this](const Test& test) { walkEach(test.title, test.body); },
                 [this](const Expect& expect) { walkEach(expect.subject, expect.other); },
             },
             statement.node);
}

}  // namespace myxo::ast
