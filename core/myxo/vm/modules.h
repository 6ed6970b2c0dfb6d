// modules.h: `weave` and `expose`: asks the host for files, and decides which instance of one a weaver gets.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "myxo/compiler/script.h"
#include "myxo/fence/capability.h"
#include "myxo/object/fault.h"
#include "myxo/object/wire.h"

namespace myxo {

struct Fiber;
struct Instance;
struct Machine;

struct ModuleFile {
  // The weaver's authority and the grant. Every weaver that grants nothing shares the instance under {0, {}}.
  using Audience = std::pair<uint32_t, std::vector<std::string_view>>;

  std::unique_ptr<Script> script;
  std::map<Audience, Instance*> instances;  // The latest; it has failed unless it has `exposed`.
  std::unique_ptr<Fault> syntaxError;       // So that weaving it again doesn't parse it again.
  Fiber* runningIn = nullptr;
  std::vector<Fiber*> waiting;  // Other fibers that would weave it meanwhile.
};

class Modules {
 public:
  explicit Modules(Machine& machine) : machine_(machine) {}

  // `slot`, the running frame's topmost register, holds a path. It comes to hold a new mesh of what the module exposes:
  // at once, or when the module's frame returns, or after the host has answered and the instruction is repeated.
  void weave(Value& slot, std::span<const std::string_view> grant);
  void expose(uint32_t slot);

  // A module's top level has ended, or has been unwound.
  Value finish(Instance& instance);
  void abandon(Instance& instance);

  void answer(uint32_t id, CallOutcome outcome, const Decoded& answer);
  void dropRequests() { requests_.clear(); }

 private:
  using Route = std::pair<const ModuleFile*, std::string>;  // Who weaves, and the path as written.

  struct OpenRequest {
    Fiber* fiber;
    Route route;
  };

  void request(Route route);
  Instance& instantiate(ModuleFile& file, Instance& weaver, std::span<const std::string_view> grant);
  Value copyOfExposed(const Instance& instance);

  Machine& machine_;
  std::map<std::string, ModuleFile, std::less<>> files_;  // By key.
  std::map<Route, ModuleFile*> routes_;
  std::map<uint32_t, OpenRequest> requests_;
  uint32_t requestCount_ = 0;
};

}  // namespace myxo
