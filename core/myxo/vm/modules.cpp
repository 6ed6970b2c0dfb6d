#include "myxo/vm/modules.h"

#include "base/text.h"
#include "myxo/object/meshes.h"
#include "myxo/vm/calls.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/pathways.h"

namespace myxo {
namespace {

constexpr uint32_t kLongestPath = 4096;
constexpr uint32_t kMostWeavers = 64;
constexpr uint64_t kRouteBytes = 96;
// Asking the host is far slower than a step.
constexpr uint64_t kStepsPerRequest = 100;

}  // namespace

void Modules::weave(Value& slot, std::span<const std::string_view> grant) {
  machine_.memo.taint();
  const std::string_view path = slot.string()->view();
  if (!machine_.options.canLoadModules) {
    raise(FaultKind::Fence, "no-modules", concat({"weaving ", quote(path), " is refused: the host loads no modules"}),
          "put the code in this file; the host allows modules with `moduleLoader` or `dir`");
  }
  if (path.size() > kLongestPath) {
    raise("module-not-loaded", concat({"the path ", quote(path), " is too long"}),
          concat({"a path has at most ", kLongestPath, " bytes"}));
  }
  machine_.budget.spend(1 + grant.size());
  for (const std::string_view name : grant) machine_.capabilityCalls.requireGrantable(name);

  Instance& weaver = machine_.runningFile();
  if (!grant.empty() && weaver.authority->weaverCount == kMostWeavers) {
    raise("grant-chain", concat({"a grant can be passed down through at most ", kMostWeavers, " modules"}),
          "weave the module from a file nearer the main script");
  }
  Route route(weaver.module, path);
  const auto known = routes_.find(route);
  if (known == routes_.end()) return request(std::move(route));

  ModuleFile& file = *known->second;
  Fiber& fiber = *machine_.fiber;
  if (file.runningIn && file.runningIn != &fiber && &fiber != machine_.scheduler.main()) {
    file.waiting.push_back(&fiber);
    fiber.repeatsInstruction = true;
    return machine_.scheduler.park(Fiber::State::Weaving);
  }
  if (file.runningIn) {
    raise("module-cycle", concat({"the module ", quote(path), " is woven while it is still running"}),
          file.runningIn == &fiber ? "modules can't weave each other in a circle; move what they share to another"
                                   : "a fiber is part-way through it; `await` that fiber first");
  }
  ModuleFile::Audience audience(grant.empty() ? 0 : weaver.authority->id, {grant.begin(), grant.end()});
  const auto found = file.instances.find(audience);
  if (found != file.instances.end() && found->second->exposed) {
    slot = copyOfExposed(*found->second);
    return;
  }
  Instance& instance = instantiate(file, weaver, grant);
  // A module that failed runs afresh, but what it spent stays spent.
  if (found != file.instances.end()) instance.authority = found->second->authority;
  file.instances.insert_or_assign(std::move(audience), &instance);
  enterModule(machine_, instance, slot);
  file.runningIn = &fiber;
}

void Modules::request(Route route) {
  machine_.budget.spend(kStepsPerRequest);
  const FileName from = route.first ? FileName(route.first->script->name()) : std::nullopt;
  machine_.ask(LoadEvent{++requestCount_, route.second, from});
  requests_.emplace(requestCount_, OpenRequest{machine_.fiber, std::move(route)});
  machine_.fiber->repeatsInstruction = true;
  machine_.scheduler.parkAlone();
}

void Modules::answer(uint32_t id, CallOutcome outcome, const Decoded& answer) {
  auto node = requests_.extract(id);
  if (!node) return;
  auto& [fiber, route] = node.mapped();
  // A journal keeps every request and every answer, so they stay charged, like the ledger.
  machine_.heap.charge(kRouteBytes + route.second.size() + answer.weight);
  const Value data = answer.value;
  if (outcome != CallOutcome::Returned) {
    return machine_.scheduler.wakeWith(
        *fiber, {.code = "module-not-loaded",
                 .message = concat({"cannot weave ", quote(route.second), ": ", data.string()->view()}),
                 .hint = "a path is relative to the file that weaves it, and ends in `.myx`"});
  }
  const std::string_view key = data.list()->items[0].string()->view();
  const std::string_view source = data.list()->items[1].string()->view();
  ModuleFile& file = files_[std::string(key)];
  if (!file.script) {
    machine_.heap.charge(kRouteBytes + key.size());
    machine_.budget.spend(source.size() / kSourceBytesPerStep);
    file.script = std::make_unique<Script>(std::string(source), std::string(key));
  }
  routes_.emplace(std::move(route), &file);
  machine_.scheduler.wake(*fiber);
}

Instance& Modules::instantiate(ModuleFile& file, Instance& weaver, std::span<const std::string_view> grant) {
  if (file.syntaxError) throw Fault(*file.syntaxError);
  try {
    Instance& instance = instantiateModule(machine_, *file.script, file.instances.empty());
    instance.module = &file;
    Authority& authority = instance.ownAuthority;
    authority.isModule = true;
    authority.moduleKey = FileName(file.script->name()).value_or("");
    authority.weaver = grant.empty() ? nullptr : weaver.authority;
    authority.weaverCount = grant.empty() ? 0 : weaver.authority->weaverCount + 1;
    authority.grant = grant;
    return instance;
  } catch (const Fault& fault) {
    if (fault.kind == FaultKind::Syntax) file.syntaxError = std::make_unique<Fault>(fault);
    throw;
  }
}

void Modules::expose(uint32_t slot) {
  machine_.memo.taint();
  Instance& instance = machine_.runningFile();
  if (!std::exchange(instance.globals[slot].isExposed, true))
    instance.exposures.push_back({slot, machine_.here().span});
}

Value Modules::finish(Instance& instance) {
  Mesh* exposed = makeMesh(machine_.heap, instance.exposures.size());
  for (const auto& [slot, span] : instance.exposures) {
    const std::string_view name = instance.program->globals[slot].text;
    const Value value = instance.globals[slot].value;
    if (value.isAbsent()) {
      throw Fault{.code = "unknown-name",
                  .message = concat({"the module exposes ", quote(name), ", but has no such pathway when it ends"}),
                  .hint = concat({"write `seed ", abbreviate(name), " = ...` at the module's top level"}),
                  .place = Place{instance.script, span},
                  .blamesCaller = true};
    }
    set(machine_.heap, *exposed, name, value);
  }
  instance.exposed = exposed;
  abandon(instance);
  return copyOfExposed(instance);
}

void Modules::abandon(Instance& instance) {
  instance.module->runningIn = nullptr;
  for (Fiber* fiber : std::exchange(instance.module->waiting, {})) machine_.scheduler.wake(*fiber);
}

Value Modules::copyOfExposed(const Instance& instance) {
  Mesh* copy = makeMesh(machine_.heap, instance.exposed->size);
  setAll(machine_.heap, *copy, *instance.exposed);
  return copy;
}

}  // namespace myxo
