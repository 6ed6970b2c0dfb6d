// The stepped builtins that only the engine calls: a router's call, and the body of a task.
#include <utility>

#include "myxo/bytecode/builtin.h"
#include "myxo/object/lists.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/routers.h"

namespace myxo {
namespace {

// Both start with something to call and a list of arguments.
enum : uint8_t { kTarget, kArguments, kPhase, kTried, kTriedCount, kCredit, kChosen, kStartedMs, kEndedMs, kAnswer };

Next callSpread(Value* r, Value callee, Value arguments) {
  r[kCallee] = callee;
  r[kCallee + 1] = arguments;
  return Next::CallWithList;
}

enum class Phase : uint8_t { Timed, Called, Succeeded };

Next timeThen(Machine& machine, Value* r, Phase phase, Value& ms) {
  r[kPhase] = Value::fromIndex(static_cast<uint32_t>(phase));
  machine.scheduler.readClock(ms);
  return Next::Again;
}

Next tryNextProvider(Machine& machine, Router& router, Value* r) {
  machine.budget.spend(router.providers.size() / 4);
  const uint32_t chosen = router.richest(*r[kTried].list());
  router.providers[chosen].credit -= r[kCredit].number();
  r[kTried].list()->items[chosen] = Value::fromBool(true);
  r[kTriedCount] = Value::fromIndex(r[kTriedCount].index() + 1);
  r[kChosen] = Value::fromIndex(chosen);
  return timeThen(machine, r, Phase::Timed, r[kStartedMs]);
}

Next callRouter(Machine& machine, Value* r) {
  Router& router = *r[kTarget].native()->router;
  if (r[kPhase].isAbsent()) {
    r[kTried] = makeFilledList(machine.heap, static_cast<uint32_t>(router.providers.size()), {});
    r[kTriedCount] = Value::fromIndex(0);
    r[kCredit] = router.grantCredit();
    return tryNextProvider(machine, router, r);
  }
  Provider& provider = router.providers[r[kChosen].index()];
  switch (static_cast<Phase>(r[kPhase].index())) {
    case Phase::Timed:
      r[kPhase] = Value::fromIndex(static_cast<uint32_t>(Phase::Called));
      return callSpread(r, provider.agent, r[kArguments]);
    case Phase::Called:
      if (r[kCallee].isAbsent()) break;
      r[kAnswer] = r[kCallee];
      return timeThen(machine, r, Phase::Succeeded, r[kEndedMs]);
    case Phase::Succeeded:
      provider.succeeded(r[kEndedMs].number() - r[kStartedMs].number());
      r[kCallee] = r[kAnswer];
      return Next::Done;
  }
  provider.failed();
  Fault failure = std::exchange(machine.caught, {});
  if (r[kTriedCount].index() == router.providers.size()) throw std::move(failure);
  return tryNextProvider(machine, router, r);
}

// The target is the top level of a script that reports the task's agent.
Next runTask(Machine& machine, Value* r) {
  const uint32_t callsMade = r[kPhase].isAbsent() ? 0 : r[kPhase].index();
  r[kPhase] = Value::fromIndex(callsMade + 1);
  if (callsMade == 0) return callSpread(r, r[kTarget], makeList(machine.heap, 0));
  return callsMade == 1 ? callSpread(r, r[kCallee], r[kArguments]) : Next::Done;
}

// In the order of EngineBuiltin.
constexpr std::array kRows{
    Builtin{.name = "router", .step = callRouter, .hasEffects = true, .catchesFailures = true},
    Builtin{.name = "task", .step = runTask},
};

}  // namespace

constinit const BuiltinGroup kEngineBuiltins{"", kRows};

}  // namespace myxo
