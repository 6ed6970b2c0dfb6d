#include "myxo/vm/machine.h"

#include <utility>

namespace myxo {

Machine::Machine(std::shared_ptr<Script> mainScript, RunOptions runOptions, Watchdog watchdog)
    : script(std::move(mainScript)),
      options(std::move(runOptions)),
      budget(options.limits.steps, std::move(watchdog)),
      heap(*this, budget, options.limits.memory, options.collectsAlways),
      memo(heap),
      fence(options.capabilities, options.fenceRules, script->edition()),
      gate(*this),
      modules(*this),
      resultPlace{script.get()},
      randomState(options.seed) {}

const Frame* Machine::scriptFrame() const {
  const Fiber* const current = fiber ? fiber : main;
  for (uint32_t i = current ? current->depth() : 0; i-- > 0;) {
    if (current->frames[i].function()) return &current->frames[i];
  }
  return nullptr;
}

Place Machine::here() const {
  const Frame* frame = scriptFrame();
  return frame ? frame->place() : resultPlace;
}

void Machine::resumeWith(Fiber& parked, Fault error) {
  parked.faultToRaise = std::make_unique<Fault>(std::move(error));
  parked.repeatsInstruction = false;
  resume(parked);
}

void Machine::trace(Tracer& tracer) {
  tracer.mark(main);
  tracer.mark(result);
  tracer.mark(caught.value);
  memo.trace(tracer);
  for (const auto& instance : instances) instance->trace(tracer);
}

}  // namespace myxo
