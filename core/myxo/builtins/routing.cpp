// The builtins that share work out among interchangeable agents.
#include <cmath>

#include "base/text.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/object/lists.h"
#include "myxo/object/meshes.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"
#include "myxo/vm/routers.h"

namespace myxo {
namespace {

Value route(Machine& machine, Arguments arguments) {
  return &routerNamed(machine, *arguments[0].string(), *arguments[1].list(), false).native;
}

Value flows(Machine& machine, Arguments arguments) {
  machine.budget.spendOnBytes(uint64_t{8} * arguments[0].string()->size);
  Mesh* conductances = makeMesh(machine.heap, 0);
  const auto& routers = machine.runningFile().scopeOfNames().routers;
  if (const auto known = routers.find(arguments[0].string()->view()); known != routers.end()) {
    machine.budget.spend(known->second.providers.size());
    for (const Provider& provider : known->second.providers) {
      set(machine.heap, *conductances, provider.name, std::round(provider.conductance * 100) / 100);
    }
  }
  return conductances;
}

// One call of `schedule`, with its state in a frame's registers. It goes in rounds: deal the open items out among the
// workers that haven't failed, run their chunks, and reopen the items of any that fails.
class Schedule {
 public:
  Schedule(Machine& machine, Value* r) : machine_(machine), heap_(machine.heap), r_(r) {}

  Next step() {
    if (r_[kPool].isAbsent()) start();
    if (!r_[kOutcomes].isAbsent()) collect();
    while (list(kOpen).size > 0) {
      if (!machine_.budget.hasFuel()) return Next::Again;
      dealOne();
    }
    if (launch()) return Next::Again;
    r_[kCallee] = r_[kResults];
    return Next::Done;
  }

 private:
  // kOpen and each of kDealt's lists hold indexes of items. kFailed and kDealt have an entry for each worker.
  enum : uint8_t { kName, kWorkers, kItems, kPool, kResults, kOpen, kFailed, kDealt, kOutcomes };

  [[nodiscard]] List& list(uint32_t name) const { return *r_[name].list(); }
  [[nodiscard]] Router& pool() const { return *r_[kPool].native()->router; }
  [[nodiscard]] uint32_t workerCount() const { return static_cast<uint32_t>(pool().providers.size()); }

  void start() {
    r_[kPool] = &routerNamed(machine_, *r_[kName].string(), list(kWorkers), true).native;
    r_[kResults] = makeFilledList(heap_, list(kItems).size, {});
    r_[kOpen] = makeList(heap_, list(kItems).size);
    for (uint32_t i = 0; i < list(kItems).size; ++i) push(heap_, list(kOpen), Value::fromIndex(i));
    r_[kFailed] = makeFilledList(heap_, workerCount(), {});
    r_[kDealt] = makeFilledList(heap_, workerCount(), {});
  }

  void dealOne() {
    machine_.budget.spend(1 + workerCount() / 4);
    const double fare = pool().grantCredit();
    const uint32_t worker = pool().richest(list(kFailed));
    pool().providers[worker].credit -= fare;
    Value& dealt = list(kDealt).items[worker];
    if (dealt.isVoid()) dealt = makeList(heap_, 0);
    push(heap_, *dealt.list(), removeAt(heap_, list(kOpen), 0));
  }

  // False if there was nothing to run.
  bool launch() {
    machine_.budget.spend(workerCount());
    List* tasks = makeList(heap_, 0);
    for (uint32_t worker = 0; worker < workerCount(); ++worker) {
      const Value dealt = list(kDealt).items[worker];
      if (dealt.isVoid()) continue;
      List* items = makeList(heap_, dealt.list()->size);
      for (const Value index : dealt.list()->view()) push(heap_, *items, list(kItems).items[index.index()]);
      const Value chunk = items;
      push(heap_, *tasks, makeTask(machine_, pool().providers[worker].agent, {&chunk, 1}));
    }
    if (tasks->size > 0) machine_.tasks.run(tasks, r_[kOutcomes], Tasks::OnFailure::GoOn);
    return tasks->size > 0;
  }

  void collect() {
    std::string complaint = machine_.tasks.firstFailure() ? machine_.tasks.firstFailure()->message : "";
    uint32_t task = 0;
    uint32_t survivors = 0;
    for (uint32_t worker = 0; worker < workerCount(); ++worker) {
      if (const Value dealt = list(kDealt).items[worker]; !dealt.isVoid()) {
        settle(worker, dealt.list()->view(), task++, complaint);
        list(kDealt).items[worker] = {};
      }
      survivors += list(kFailed).items[worker].isLive() ? 0 : 1;
    }
    r_[kOutcomes] = Value::absent();
    if (survivors > 0) return;
    raise("task-failed", concat({"schedule: every worker of ", quote(pool().native.name), " failed: ", complaint}),
          "a worker takes a list of items, and reports a list with one result for each");
  }

  void settle(uint32_t worker, std::span<const Value> indexes, uint32_t task, std::string& complaint) {
    Provider& provider = pool().providers[worker];
    const Value outcome = list(kOutcomes).items[task];
    if (outcome.isList() && outcome.list()->size == indexes.size()) {
      for (size_t i = 0; i < indexes.size(); ++i) list(kResults).items[indexes[i].index()] = outcome.list()->items[i];
      return provider.succeeded(machine_.tasks.msOf(task) / static_cast<double>(indexes.size()));
    }
    if (complaint.empty() && !outcome.isAbsent()) {
      complaint =
          concat({quote(provider.name), " reported ", preview(outcome), " for ", countOf(indexes.size(), "item")});
    }
    provider.failed();
    list(kFailed).items[worker] = Value::fromBool(true);
    pushAll(heap_, list(kOpen), indexes);
  }

  Machine& machine_;
  Heap& heap_;
  Value* r_;
};

constexpr Parameter kRouterName{"name", kString};

constexpr std::array kRoutingRows{
    Builtin{.name = "route",
            .parameters = {kRouterName, {"providers", kList}},
            .summary = "An agent that calls one of the providers, tries another if it fails, and learns which is best.",
            .example = R"(route("size", [len])("abc"))",
            .exampleResult = "3",
            .call = route,
            .hasEffects = true},
    Builtin{.name = "schedule",
            .parameters = {kRouterName, {"workers", kList}, {"items", kList}},
            .summary = "Shares the items among the workers, as parallel tasks. Gives the results in the items' order.",
            .example = R"(schedule("up", [agent(chunk) { report map(chunk, upper) }], ["a"]))",
            .exampleResult = R"(["A"])",
            .step = [](Machine& machine, Value* r) { return Schedule(machine, r).step(); },
            .hasEffects = true},
    Builtin{.name = "flows",
            .parameters = {kRouterName},
            .summary = "Each provider's conductance in the router or pool of that name.",
            .example = R"(flows("unknown"))",
            .exampleResult = "{}",
            .call = flows,
            .hasEffects = true},
};

}  // namespace

constinit const BuiltinGroup kRoutingBuiltins{"Routing", kRoutingRows};

}  // namespace myxo
