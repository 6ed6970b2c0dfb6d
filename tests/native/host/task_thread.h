// task_thread.h: one task on a thread of its own, which stops when this is destroyed. No time passes for it.
#pragma once

#include <atomic>
#include <future>
#include <string>

#include "myxo/host/task_run.h"

namespace myxo::test {

class TaskThread {
 public:
  TaskThread(const std::string& request, uint32_t sliceSteps)
      : report_(std::async(std::launch::async, [this, request, sliceSteps] {
          TaskRun task(request, 0, nullptr);
          while (!isCancelled_) {
            if (std::optional<std::string> report = task.advance(sliceSteps, 0)) return *report;
          }
          return std::string();
        })) {}
  TaskThread(const TaskThread&) = delete;
  TaskThread& operator=(const TaskThread&) = delete;
  ~TaskThread() { isCancelled_ = true; }

  std::string awaitReport() { return report_.get(); }

 private:
  std::atomic<bool> isCancelled_ = false;
  std::future<std::string> report_;  // Last, since its destructor waits for the thread.
};

}  // namespace myxo::test
