#include "myxo/object/budget.h"

#include <algorithm>

#include "base/text.h"
#include "myxo/object/fault.h"

namespace myxo {
namespace {

constexpr uint64_t kStepsBetweenWatches = 50'000;
constexpr int32_t kSlowInstructionsPerSlice = 50'000;

}  // namespace

void Budget::startSlice(uint32_t steps) {
  const uint64_t taken = this->steps();
  sliceEnd_ = std::min(taken + steps, maxSteps_);
  fuel_ = static_cast<int64_t>(sliceEnd_ - taken);
  slowInstructionsLeft_ = kSlowInstructionsPerSlice;
  nextWatch_ = sliceEnd_ + kStepsBetweenWatches;
}

void Budget::requireStep() const {
  if (steps() >= maxSteps_) raiseLimit();
}

void Budget::overdraw() {
  if (steps() > maxSteps_) {
    sliceEnd_ = maxSteps_;
    fuel_ = 0;
    raiseLimit();
  }
  if (steps() < nextWatch_) return;
  nextWatch_ = steps() + kStepsBetweenWatches;
  watch();
}

void Budget::watch() const {
  if (watchdog_) watchdog_();
}

void Budget::raiseLimit() const {
  raise(FaultKind::Limit, "max-steps", concat({"the run used all of its ", maxSteps_, " steps"}),
        "look for a loop that never ends; the host sets `maxSteps`");
}

}  // namespace myxo
