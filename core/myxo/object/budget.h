// budget.h: counts a run's steps, and says when its slice is over. Memory is heap.h's job.
//
// A step is a call, a loop turn, or kBytesPerStep of data handled. Steps never depend on the platform or on where
// slices end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

namespace myxo {

inline constexpr uint32_t kBytesPerStep = 128;
// For source that a script has compiled as it runs: a module, or a task's agent.
inline constexpr uint64_t kSourceBytesPerStep = 4;

// Lets the host end an operation that has run far past its slice. It raises a Fault to do so.
using Watchdog = std::function<void()>;

class Budget {
 public:
  Budget(uint64_t maxSteps, Watchdog watchdog) : maxSteps_(maxSteps), watchdog_(std::move(watchdog)) {}

  void startSlice(uint32_t steps);
  // Counts from 0 again. Only between slices.
  void restart() { sliceEnd_ = fuel_ = 0; }

  // The interpreter's path: it takes a step only if the slice has one.
  [[nodiscard]] bool hasFuel() const { return fuel_ > 0; }
  void burn() { --fuel_; }
  static constexpr size_t offsetOfFuel() { return offsetof(Budget, fuel_); }

  // For work that can't stop halfway. It may overdraw the slice, but never the run.
  void spend(uint64_t steps) {
    fuel_ -= static_cast<int64_t>(steps);
    if (fuel_ < 0) overdraw();
  }
  void spendOnBytes(uint64_t bytes) { spend(bytes / kBytesPerStep); }

  // Asked before each instruction that may be slow. One step can cover hundreds of those, so they end a slice too.
  bool continuesSlice() { return fuel_ >= 0 && --slowInstructionsLeft_ >= 0; }
  // For after work that took time but no steps.
  void watch() const;

  // Raises the limit unless the run has a step left.
  void requireStep() const;
  [[noreturn]] void raiseLimit() const;

  [[nodiscard]] uint64_t steps() const { return sliceEnd_ - static_cast<uint64_t>(fuel_); }

 private:
  void overdraw();

  int64_t fuel_ = 0;
  int32_t slowInstructionsLeft_ = 0;
  uint64_t sliceEnd_ = 0;
  uint64_t nextWatch_ = 0;
  uint64_t maxSteps_;
  Watchdog watchdog_;
};

}  // namespace myxo
