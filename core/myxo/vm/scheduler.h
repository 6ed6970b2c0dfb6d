// scheduler.h: decides which fiber runs next. A fiber runs until it parks or ends; a slice's end switches nothing.
//
// Replay rests on two rules. The choice depends only on what the script has done and on the answers applied so far.
// And a `pickNext` that finds nothing changes nothing, so it can't matter how often the host asked.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <span>

#include "myxo/vm/fiber.h"

namespace myxo {

struct Machine;

class Scheduler {
 public:
  explicit Scheduler(Machine& machine) : machine_(machine) {}

  // Makes the main script's fiber, and runs it.
  Fiber& startMain();
  // For a session: ends the main script wherever it is, and if `everyFiber` the others too.
  void cutShort(bool everyFiber);
  // Queues a call of `call.front()` with the rest. `starter` is the code that makes it: see Op::Spawn.
  Fiber& spawn(Closure& starter, std::span<const Value> call);

  // Sets `Machine::fiber`, unless all that could run is waiting for the host, or the program is over.
  void pickNext();
  [[nodiscard]] bool isOver() const { return isOver_; }
  [[nodiscard]] Fiber* main() const { return main_; }
  [[nodiscard]] uint64_t resumptions() const { return resumptions_; }
  void countResumption() { ++resumptions_; }
  // For errors that come from outside, such as a timeout.
  [[nodiscard]] Fiber* latest() const { return latest_; }
  void blame(Fiber& fiber) { latest_ = &fiber; }

  // The running fiber, which `what` needs not to be the main script.
  Fiber& requireFiber(std::string_view what) const;

  // Each of these stops the running fiber.
  void yield();
  void park(Fiber::State reason);
  // Other fibers run meanwhile, unless the host answers at once.
  void parkForCall();
  // Nothing else runs meanwhile.
  void parkAlone();
  // Until fewer calls are in flight.
  void parkForCallSlot(bool isAlone = false);
  // After `parkForCall`: nothing else runs until the answer.
  void holdOthers() { askerIsAlone_ = true; }
  // The main script lets the fibers run: until `awaited` has ended and none is ready, or until none can move.
  void runFibers(Fiber* awaited);

  void wake(Fiber& fiber);
  void wakeWith(Fiber& fiber, Fault fault);
  // Every fiber but the running one, the main script and the one that it awaits raises this when it next runs. One that
  // has not begun never does.
  void interruptOthers(const Fault& fault);

  // The running fiber has no frames left.
  void finish(Value result);
  // Keeps a fault that the running fiber didn't rescue, for whoever awaits it. False for the main script.
  bool keepFailure(Fault& fault);
  Value resultOf(Fiber& fiber);
  // Raises the oldest failure that no one has seen, or else any deadlock.
  void raiseUnseen();
  void raiseUnseenFailure();

  // Asks the host for the time, which comes to `slot` in milliseconds. The running fiber parks alone meanwhile.
  void readClock(Value& slot);
  // An `id` of 0 is no answer, only news that time has passed.
  void answerClock(uint32_t id, double hostMs);
  void setTimer(Fiber& fiber, double dueMs);
  // When the earliest timer is due, on the host's clock.
  [[nodiscard]] double nextTimerMs() const;

  void trace(Tracer& tracer) const;

 private:
  Fiber& newFiber();
  Fiber* choose();
  void fireEarliestTimer();
  [[noreturn]] void raiseDeadlock() const;

  Machine& machine_;
  Fiber* main_ = nullptr;
  Fiber* latest_ = nullptr;
  std::map<uint32_t, Fiber*> unsettled_;  // Fibers that are still going, or whose failure no one has seen. By id.
  std::deque<Fiber*> ready_;
  std::deque<Fiber*> wantingCallSlot_;
  Fiber* asker_ = nullptr;  // It parked for the host, and nothing has run since.
  bool askerIsAlone_ = false;
  Fiber* awaited_ = nullptr;
  bool isOver_ = false;
  uint32_t fiberCount_ = 0;
  uint64_t resumptions_ = 0;

  std::map<Fiber::Timer, Fiber*> timers_;
  uint32_t timerCount_ = 0;
  Value* clockSlot_ = nullptr;
  uint32_t clockRequestCount_ = 0;
  double nowMs_ = 0;
  double skippedMs_ = 0;  // How far ahead of the host's clock timers that fired early have put this one.
};

}  // namespace myxo
