// A flow's actions that make evidence and draw on it.
#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"
#include "lc/runtime/flow_run.h"

namespace myxo::lc {
namespace {

constexpr size_t kLongestMessage = 1500;

}  // namespace

Binding FlowRun::currentBinding() const {
  return bindingOf(module_.contract, launch_.sources, files_, launch_.evaluators);
}

// Goes on from the gates that have been run so far.
void FlowRun::runGates(std::vector<GateResult> gates, const std::function<void(const Value&)>& then) {
  const Contract& contract = module_.contract;
  while (gates.size() < contract.gates.size()) {
    const Gate& gate = contract.gates[gates.size()];
    gates.push_back(
        {gate.name.text, gate.evaluator.text, gate.isHard, Status::Unknown, "its evaluator is not registered"});
    const Evaluator* evaluator = evaluatorOf(contract, gate, launch_.evaluators);
    if (!evaluator) continue;
    return ask(RunGate{evaluator->group, evaluator->id},
               [this, then, gates = std::move(gates)](const Reply& verdict) mutable {
                 const std::string message =
                     verdict.error ? "the evaluator could not run: " + *verdict.error : verdict.text.value_or("");
                 gates.back().status = verdict.error ? Status::Unknown : verdict.status;
                 gates.back().message = utf8::prefix(message, kLongestMessage);
                 gates.back().passed = verdict.passed;
                 gates.back().total = verdict.total;
                 runGates(std::move(gates), then);
               });
  }
  Evidence concluded = conclude(contract, files_, currentBinding(), std::move(gates));
  const std::string status(nameOf(concluded.status));
  then(Value::of(Type::Evidence, {.text = status, .evidence = std::move(concluded)}));
}

// Of two that rank alike the later is kept, since it may have mended something that no test counts.
bool FlowRun::keepIfBest(const Value& evidence) {
  if (best_ && rankOf(evidence.contents->evidence) < rankOf(best_->evidence.contents->evidence)) return false;
  best_ = {files_, evidence};
  return true;
}

void FlowRun::evaluate() {
  runGates({}, [this](const Value& evidence) {
    evaluations_.push_back(evidence);
    isRevisedSinceEvaluation_ = false;
    note({.kind = Event::Kind::Evaluated, .subject = evidence, .files = files_, .isBest = keepIfBest(evidence)});
    finish(evidence);
  });
}

const Evidence* FlowRun::evidence() const {
  if (evaluations_.empty() || isRevisedSinceEvaluation_) return nullptr;
  const Evidence& latest = evaluations_.back().contents->evidence;
  return latest.binding == currentBinding() ? &latest : nullptr;
}

const Evidence& FlowRun::requireFresh(const Value& evidence) const {
  if (&evidence.contents->evidence == this->evidence()) return evidence.contents->evidence;
  throw Blocked{"this evidence is stale; use what the latest `evaluate` returned, with no `revise` or `define` since"};
}

Value FlowRun::verify(const Value& evidence) const {
  Value::Contents verdict{evidence.text(), failuresIn(requireFresh(evidence), module_.contract)};
  verdict.items.insert(verdict.items.end(), invalidGenerations_.begin(), invalidGenerations_.end());
  return Value::of(Type::Verdict, std::move(verdict));
}

bool FlowRun::isStagnant(double count) const {
  if (count < 1 || count != std::floor(count) || count > static_cast<double>(evaluations_.size())) return false;
  const Evidence& latest = evaluations_.back().contents->evidence;
  const auto isAlike = [&](const Value& earlier) { return earlier.contents->evidence.gates == latest.gates; };
  return latest.status != Status::Pass &&
         std::ranges::all_of(std::span(evaluations_).last(static_cast<size_t>(count)), isAlike);
}

void FlowRun::accept(const Value& evidence) {
  const Status status = requireFresh(evidence).status;
  if (status != Status::Pass)
    throw Blocked{concat({"`accept` needs evidence that is Pass, but this is ", nameOf(status)})};
  stop({Outcome::Accepted});
}

}  // namespace myxo::lc
