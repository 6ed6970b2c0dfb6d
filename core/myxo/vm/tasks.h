// tasks.h: the parent's side of `dispatch`, `gather` and `schedule`: leases, order and failure. The host only carries
// each request to some engine, and its report back.
//
// Tasks that run at once split the run's spare memory. One that outgrows its share is run again with fewer beside it,
// and alone in the end; a task has no effects, so only the time shows. Thus whether a batch fits never depends on how
// many workers the host has.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "myxo/fence/capability.h"
#include "myxo/object/fault.h"
#include "myxo/object/heap.h"

namespace myxo {

struct Fiber;
struct Machine;

// An unstarted call. Its arguments follow the object, in wire format.
struct Task : Object {
  static constexpr ObjectKind kKind = ObjectKind::Task;
  static constexpr uint32_t kBytes = 24;

  const Function* function = nullptr;
  uint32_t argumentBytes = 0;

  char* arguments() { return reinterpret_cast<char*>(this + 1); }
};

Value makeTask(Machine& machine, Value agent, std::span<const Value> arguments);

class Tasks {
 public:
  enum class OnFailure : uint8_t { Raise, GoOn };

  explicit Tasks(Machine& machine) : machine_(machine) {}

  // Parks the running fiber, and every other with it, until the batch is over. `slot` then holds the results in order,
  // a failed task's being absent.
  void run(Value tasks, Value& slot, OnFailure onFailure);

  // False if the task is no longer wanted.
  bool answer(uint32_t id, CallOutcome outcome, Value report);

  // Gives up the batch, with its output, and wakes no one.
  void dropBatch();

  // Of the last batch.
  [[nodiscard]] double msOf(uint32_t index) const { return durations_[index]; }
  [[nodiscard]] const std::optional<Fault>& firstFailure() const { return failure_; }

  void trace(Tracer& tracer) const;

 private:
  struct Lease {
    uint32_t index;
    uint32_t width;
    bool isAllThereIs;  // Then running out of memory is final.
  };

  void launchMore();
  void launch(uint32_t index, bool isRepeat);
  void accept(Lease lease, std::span<const Value> report);
  void noteFailure(std::string_view message, std::string_view hint, Value value);
  [[noreturn]] void raiseLimit(std::span<const Value> report);
  void flushOutput();
  void end();

  Machine& machine_;
  Fiber* fiber_ = nullptr;
  OnFailure onFailure_ = OnFailure::Raise;
  List* tasks_ = nullptr;
  List* results_ = nullptr;
  List* lines_ = nullptr;  // For each task, what it emitted, or void.
  std::vector<double> durations_;
  std::optional<Fault> failure_;

  std::map<uint32_t, Lease> running_;  // By request.
  std::set<uint32_t> toRepeat_;
  bool isCancelling_ = false;  // The batch has failed, and waits only to hear what its other tasks took.
  uint32_t nextIndex_ = 0;
  uint32_t width_ = 0;  // How many may run at once.
  uint64_t seed_ = 0;
  uint64_t heldOutputBytes_ = 0;
  uint32_t requestCount_ = 0;
};

}  // namespace myxo
