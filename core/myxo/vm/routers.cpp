#include "myxo/vm/routers.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

constexpr double kLearningRate = 0.3;
constexpr double kLeastConductance = 0.05;
constexpr double kLeastShare = 0.06;
constexpr uint64_t kRouterBytes = 128;
constexpr uint64_t kProviderBytes = 64;

void learn(Provider& provider, double quality) {
  provider.conductance =
      std::max(kLeastConductance, provider.conductance + kLearningRate * (quality - provider.conductance));
}

// A task sees none of its agent's captures, so for a pool two closures of one agent are one worker.
bool isSameProvider(Value a, Value b, bool isPool) {
  return a.is(b) || (isPool && b.isClosure() && a.closure()->function == b.closure()->function);
}

std::vector<Provider> providersFrom(Heap& heap, const List& agents) {
  std::vector<Provider> providers;
  std::set<std::string_view> taken;
  for (const Value agent : agents.view()) {
    const std::string_view name = nameOfAgent(agent);
    heap.charge(kProviderBytes + name.size());
    providers.push_back(
        {agent, taken.insert(name).second ? std::string(name) : concat({name, "#", providers.size() + 1})});
  }
  return providers;
}

}  // namespace

void Provider::succeeded(double ms) { learn(*this, 1 + 8 / (ms + 1)); }
void Provider::failed() { learn(*this, 0); }

double Router::grantCredit() {
  double total = 0;
  for (const Provider& provider : providers) total += provider.conductance;
  for (Provider& provider : providers) provider.credit += std::max(provider.conductance, kLeastShare * total);
  return total;
}

uint32_t Router::richest(const List& excluded) const {
  uint32_t best = UINT32_MAX;
  for (uint32_t i = 0; i < providers.size(); ++i) {
    if (!excluded.items[i].isLive() && (best == UINT32_MAX || providers[i].credit > providers[best].credit)) best = i;
  }
  return best;
}

Router& routerNamed(Machine& machine, const String& name, const List& providers, bool isPool) {
  const std::string_view noun = isPool ? "worker" : "provider";
  const std::string_view form =
      isPool ? "write `schedule(\"name\", [a, b], items)`, where each agent maps a list to a list"
             : "write `route(\"name\", [a, b])`, where each is an agent or a capability";
  machine.budget.spend(providers.size);
  machine.budget.spendOnBytes(uint64_t{8} * name.size);
  if (providers.size == 0) raise("argument-type", concat({quote(name.view()), " needs at least one ", noun}), form);
  for (const Value agent : providers.view()) {
    if (isPool ? agent.isClosure() : agent.isCallable()) continue;
    raise("argument-type", concat({preview(agent), " can't be a ", noun, " of ", quote(name.view())}), form);
  }

  auto& routers = machine.runningFile().scopeOfNames().routers;
  if (const auto known = routers.find(name.view()); known != routers.end()) {
    Router& router = known->second;
    const auto isSame = [&](const Provider& old, Value agent) { return isSameProvider(old.agent, agent, isPool); };
    if (router.isPool == isPool && std::equal(router.providers.begin(), router.providers.end(), providers.items,
                                              providers.items + providers.size, isSame))
      return router;
    raise("name-taken",
          concat({quote(name.view()), " already names a ", router.isPool ? "pool" : "router", " with other agents"}),
          "pass the same agents in the same order, or choose another name");
  }
  machine.heap.charge(kRouterBytes + name.size);
  Router made{.isPool = isPool, .providers = providersFrom(machine.heap, providers)};
  auto& [key, router] = *routers.emplace(name.view(), std::move(made)).first;
  router.native = {.name = key, .router = &router};
  return router;
}

}  // namespace myxo
