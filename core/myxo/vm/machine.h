// machine.h: the state of one run, which the interpreter, the builtins and the fence share. Hosts see only run.h.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "myxo/fence/gate.h"
#include "myxo/vm/events.h"
#include "myxo/vm/fiber.h"
#include "myxo/vm/instance.h"
#include "myxo/vm/memo.h"
#include "myxo/vm/modules.h"
#include "myxo/vm/options.h"

namespace myxo {

struct Machine final : Roots {
  Machine(std::shared_ptr<Script> mainScript, RunOptions runOptions, Watchdog watchdog);

  // The innermost frame that is script code: a builtin acts for the file that called it.
  [[nodiscard]] const Frame* scriptFrame() const;
  [[nodiscard]] Instance& runningFile() const { return *scriptFrame()->function()->instance; }
  [[nodiscard]] Place here() const;

  // The running fiber stops until the host answers a request.
  void parkForHost() { fiber = nullptr; }
  void resume(Fiber& parked) {
    fiber = &parked;
    ++resumptions;
  }
  void resumeWith(Fiber& parked, Fault error);

  void trace(Tracer& tracer) override;
  void shed() override { memo.clear(); }

  std::shared_ptr<Script> script;
  RunOptions options;
  Budget budget;
  Heap heap;
  Memo memo;
  Fence fence;
  Gate gate;
  Modules modules;
  std::vector<std::unique_ptr<Instance>> instances;  // The main script is first.
  std::vector<Event> events;

  Fiber* main = nullptr;
  Fiber* fiber = nullptr;          // The one that is running, if any.
  Fault caught;                    // For the handler that `unwind` has just chosen.
  Value result = Value::absent();  // What the main script reported, once it has.
  Place resultPlace;
  uint64_t resumptions = 0;
  uint64_t outputBytes = 0;
  uint64_t randomState;
  uint32_t closureCount = 0;
  uint32_t openTests = 0;
  uint32_t expectationCount = 0;
};

}  // namespace myxo
