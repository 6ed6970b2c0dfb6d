// machine.h: the state of one run, which the interpreter, the builtins and the fence share. Hosts see only run.h.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "myxo/vm/capability_calls.h"
#include "myxo/vm/events.h"
#include "myxo/vm/fiber.h"
#include "myxo/vm/instance.h"
#include "myxo/vm/long_operation.h"
#include "myxo/vm/memo.h"
#include "myxo/vm/modules.h"
#include "myxo/vm/options.h"
#include "myxo/vm/scheduler.h"
#include "myxo/vm/session.h"
#include "myxo/vm/tasks.h"
#include "myxo/vm/tiering.h"

namespace myxo {

struct Machine final : Roots {
  Machine(std::shared_ptr<Script> mainScript, RunOptions runOptions, Watchdog watchdog);

  // The running fiber, or the one that ran last.
  [[nodiscard]] const Fiber* current() const { return fiber ? fiber : scheduler.latest(); }
  [[nodiscard]] Instance& runningFile() const { return *fiber->scriptFrame()->function()->instance; }
  [[nodiscard]] Place here() const;
  [[nodiscard]] const Language* language() const { return script->language(); }
  // The host's data as the script's language has it.
  Value adopt(Value data) { return language() ? language()->fromData(heap, data) : data; }

  // The host gets its turn before any other fiber does, so that it can answer at once.
  void ask(Event request);

  void trace(Tracer& tracer) override;
  void shed() override { memo.clear(); }

  std::shared_ptr<Script> script;
  RunOptions options;
  Budget budget;
  Heap heap;
  PendingOperation operation;
  Memo memo;
  Fence fence;
  CapabilityCalls capabilityCalls;
  Modules modules;
  Scheduler scheduler;
  Tasks tasks;
  Session session;
  Tiering tiering{*this};
  std::vector<std::unique_ptr<Instance>> instances;  // The main script is first.
  std::vector<Event> events;

  bool hasAsked = false;
  Fiber* fiber = nullptr;  // The one that is running, if any.
  Fault caught;            // For the handler that `unwind` has just chosen.
  Span mainEnd;            // Where the main script ended.
  Place endPlace;          // Where the fiber that ended last did so.
  std::string openLine;    // What Python has printed since the last line end.
  uint64_t outputBytes = 0;
  uint64_t errorBytes = 0;  // Of the errors and test names that the host has been given.
  uint64_t randomState;
  uint32_t closureCount = 0;
  uint32_t openTests = 0;
  uint32_t expectationCount = 0;
};

}  // namespace myxo
