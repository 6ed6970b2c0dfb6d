#include "myxo/vm/machine.h"

#include <utility>

namespace myxo {

Machine::Machine(std::shared_ptr<Script> mainScript, RunOptions runOptions, Watchdog watchdog)
    : script(std::move(mainScript)),
      options(std::move(runOptions)),
      budget(options.limits.steps, std::move(watchdog)),
      heap(*this, budget, options.limits.memory, options.collectsAlways),
      operation(budget),
      memo(heap),
      fence(options.capabilities, options.fenceRules),
      capabilityCalls(*this),
      modules(*this),
      scheduler(*this),
      tasks(*this),
      session(*this),
      endPlace{script.get()},
      randomState(options.seed) {}

Place Machine::here() const {
  const Frame* frame = current() ? current()->scriptFrame() : nullptr;
  return frame ? frame->place() : endPlace;
}

void Machine::ask(Event request) {
  events.push_back(std::move(request));
  hasAsked = true;
}

void Machine::trace(Tracer& tracer) {
  scheduler.trace(tracer);
  tasks.trace(tracer);
  tracer.mark(caught.value);
  memo.trace(tracer);
  for (const auto& instance : instances) instance->trace(tracer);
}

}  // namespace myxo
