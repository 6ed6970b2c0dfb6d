// task_run.h: runs one task from its request to its report. This is all that a worker does.
//
// A task has no natives and no modules, so it needs nothing of its host but the time. Its own tasks run here, in turn.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "myxo/host/run.h"

namespace myxo {

class TaskRun {
 public:
  TaskRun(std::string_view request, double nowMs, std::function<bool()> isPastDeadline);

  // Runs for about `steps` steps. Returns the report once there is one, to be passed on as the Answer's data.
  std::optional<std::string> advance(uint32_t steps, double nowMs);

  // The report of a task that is given up, which has only the steps that it took.
  [[nodiscard]] std::string cancel() const;

  // Of the run whose turn is next.
  [[nodiscard]] Tiering& tiering() const { return levels_.back().run->tiering(); }

 private:
  struct Level {
    std::unique_ptr<Run> run;
    uint32_t id = 0;  // Of the request that the level below made for it.
    double startedMs = 0;
    uint32_t clockRequest = 0;
    std::vector<std::string> lines;
  };

  void push(std::string_view request, uint32_t id, double nowMs);

  std::function<bool()> isPastDeadline_;
  std::vector<Level> levels_;
};

}  // namespace myxo
