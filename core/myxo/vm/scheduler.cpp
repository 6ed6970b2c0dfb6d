#include "myxo/vm/scheduler.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/text.h"
#include "myxo/vm/calls.h"
#include "myxo/vm/channels.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"
#include "myxo/vm/unwind.h"

namespace myxo {
namespace {

using State = Fiber::State;

constexpr uint64_t kFailureBytes = 512;
// Asking the host is far slower than a step, and a journal keeps every reading.
constexpr uint64_t kStepsPerClockReading = 50;
constexpr uint32_t kMostFibersNamed = 50;

Fiber* popFront(std::deque<Fiber*>& queue) {
  Fiber* const first = queue.front();
  queue.pop_front();
  return first;
}

std::string_view describeWait(State state) {
  if (state == State::Giving) return "to give";
  return state == State::Weaving ? "for a module" : "to take";
}

}  // namespace

Fiber& Scheduler::newFiber() {
  Fiber& fiber = *machine_.heap.make<Fiber>();
  fiber.id = fiberCount_++;
  return fiber;
}

Fiber& Scheduler::startMain() { return *(machine_.fiber = latest_ = main_ = &newFiber()); }

void Scheduler::cutShort(bool everyFiber) {
  std::vector<Fiber*> doomed{main_};
  if (everyFiber) {
    for (const auto& [id, fiber] : std::exchange(unsettled_, {})) doomed.push_back(fiber);
  }
  std::erase_if(doomed, [](const Fiber* fiber) { return fiber->hasEnded(); });
  // All frames go first, because leaving a module wakes the fibers that wait for it.
  for (Fiber* fiber : doomed) {
    machine_.fiber = fiber;
    while (fiber->top) abandonFrame(machine_);
  }
  for (Fiber* fiber : doomed) {
    wakeWith(*fiber, {.code = "fiber-stopped", .message = "this fiber was stopped", .hint = "`spawn` it again"});
    fiber->releaseStack(machine_.heap);
    fiber->state = State::Failed;
  }
  for (std::deque<Fiber*>* queue : {&ready_, &wantingCallSlot_}) std::erase_if(*queue, std::mem_fn(&Fiber::hasEnded));
  machine_.fiber = asker_ = awaited_ = nullptr;
  latest_ = main_;
  clockSlot_ = nullptr;
  isOver_ = false;
}

Fiber& Scheduler::spawn(Closure& starter, std::span<const Value> call) {
  machine_.memo.taint();
  machine_.budget.spend(1);
  checkCallable(call.front(), static_cast<uint32_t>(call.size() - 1));
  Fiber& fiber = newFiber();
  fiber.name = nameOfAgent(call.front());
  startFiber(machine_, fiber, &starter, call);
  unsettled_.emplace_hint(unsettled_.end(), fiber.id, &fiber);
  ready_.push_back(&fiber);
  return fiber;
}

Fiber* Scheduler::choose() {
  if (asker_ && asker_->state == State::Ready) return asker_;
  if (asker_ && askerIsAlone_)
    return asker_->state == State::WantsCallSlot && machine_.capabilityCalls.hasRoom() ? asker_ : nullptr;
  if (!wantingCallSlot_.empty() && machine_.capabilityCalls.hasRoom()) return popFront(wantingCallSlot_);
  if (ready_.empty()) {
    if (awaited_ && awaited_->hasEnded()) return main_;
    if (machine_.capabilityCalls.hasCallsInFlight()) return nullptr;
    if (timers_.empty()) return main_;
    // Nothing else could ever happen, so there is no point in waiting.
    skippedMs_ += std::max(0.0, timers_.begin()->first.dueMs - nowMs_);
    fireEarliestTimer();
  }
  return popFront(ready_);
}

void Scheduler::pickNext() {
  Fiber* const next = isOver_ ? nullptr : choose();
  if (!next) return;
  ++resumptions_;
  asker_ = nullptr;
  if (next == main_) awaited_ = nullptr;
  latest_ = next;
  if (next->hasEnded()) {
    isOver_ = true;
    return;
  }
  next->state = State::Ready;
  machine_.fiber = next;
  machine_.memo.taint();  // Whatever calls it is inside have been interrupted.
}

Fiber& Scheduler::requireFiber(std::string_view what) const {
  machine_.memo.taint();
  if (machine_.fiber != main_) return *machine_.fiber;
  raise("not-in-fiber", concat({what, " works only inside a fiber"}),
        "put it in an agent, and start that with `spawn f()`; get its result with `await(fiber)`");
}

void Scheduler::park(State reason) { std::exchange(machine_.fiber, nullptr)->state = reason; }

void Scheduler::yield() {
  ready_.push_back(&requireFiber("`yield`"));
  park(State::Ready);
}

void Scheduler::parkForCall() {
  asker_ = machine_.fiber;
  askerIsAlone_ = asker_ == main_;  // Fibers run only while the main script awaits them.
  park(State::Asking);
}

void Scheduler::parkAlone() {
  parkForCall();
  holdOthers();
}

void Scheduler::parkForCallSlot(bool isAlone) {
  machine_.fiber->repeatsInstruction = true;
  if (isAlone || machine_.fiber == main_) {
    asker_ = machine_.fiber;
    askerIsAlone_ = true;
  } else {
    wantingCallSlot_.push_back(machine_.fiber);
  }
  park(State::WantsCallSlot);
}

void Scheduler::runFibers(Fiber* awaited) {
  if (machine_.fiber != main_) {
    raise("inside-fiber", "a fiber can't use `await` or `drain`",
          "have the other fiber `give` its result to a channel, and `take` it");
  }
  awaited_ = awaited;
  park(State::Awaiting);
}

void Scheduler::wake(Fiber& fiber) {
  stopWaiting(machine_.heap, fiber);
  timers_.erase(std::exchange(fiber.timer, {}));
  fiber.state = State::Ready;
  if (&fiber != asker_) ready_.push_back(&fiber);
}

void Scheduler::wakeWith(Fiber& fiber, Fault fault) {
  fiber.fault = std::make_unique<Fault>(std::move(fault));
  fiber.repeatsInstruction = false;
  wake(fiber);
}

void Scheduler::interruptOthers(const Fault& fault) {
  machine_.budget.spend(unsettled_.size());
  for (const auto& [id, fiber] : unsettled_) {
    if (fiber == machine_.fiber || fiber == awaited_ || fiber->hasEnded()) continue;
    if (fiber->depth() == 1 && fiber->top->pc == fiber->top->function()->code) {
      fiber->releaseStack(machine_.heap);
      fiber->state = State::Done;
      continue;
    }
    fiber->fault = std::make_unique<Fault>(fault);
    fiber->repeatsInstruction = false;
    if (fiber->state == State::Taking) wake(*fiber);
  }
  std::erase_if(ready_, std::mem_fn(&Fiber::hasEnded));
  std::erase_if(unsettled_, [](const auto& entry) { return entry.second->state == State::Done; });
}

void Scheduler::finish(Value result) {
  Fiber& fiber = *machine_.fiber;
  fiber.payload = result;
  fiber.releaseStack(machine_.heap);
  unsettled_.erase(fiber.id);
  park(State::Done);
}

bool Scheduler::keepFailure(Fault& fault) {
  if (!machine_.fiber || machine_.fiber == main_ || fault.endsRun()) return false;
  Fiber& fiber = *machine_.fiber;
  pin(machine_, fault);
  const uint64_t bytes = kFailureBytes + fault.message.size();
  fiber.fault = std::make_unique<Fault>(std::move(fault));
  machine_.heap.charge(bytes);
  fiber.faultBytes = static_cast<uint32_t>(bytes);
  while (fiber.top) abandonFrame(machine_);
  fiber.releaseStack(machine_.heap);
  park(State::Failed);
  return true;
}

Value Scheduler::resultOf(Fiber& fiber) {
  if (fiber.state == State::Done) return fiber.payload;
  if (fiber.state != State::Failed)
    raiseUnseen();  // If another fiber has failed, that is likely why this one is stuck.
  unsettled_.erase(fiber.id);
  machine_.budget.spendOnBytes(fiber.fault->message.size());
  throw Fault(*fiber.fault);
}

void Scheduler::raiseUnseenFailure() {
  for (const auto& [id, fiber] : unsettled_) {
    machine_.budget.spend(1);
    if (fiber->state == State::Failed) resultOf(*fiber);
  }
}

void Scheduler::raiseUnseen() {
  raiseUnseenFailure();
  if (!unsettled_.empty()) raiseDeadlock();
}

void Scheduler::raiseDeadlock() const {
  Fault deadlock{.code = "deadlock",
                 .message = "deadlock: no fiber can go on",
                 .hint = "each `take` needs a `give`, and `for each` over a channel needs a `close`"};
  uint32_t stuck = 0;
  for (const auto& [id, fiber] : unsettled_) {
    machine_.budget.spend(1);
    if (fiber->hasEnded() || ++stuck > kMostFibersNamed) continue;
    const Place place = fiber->scriptFrame()->place();
    const FileName file = place.script == machine_.script.get() ? std::nullopt : FileName(place.script->name());
    deadlock.message +=
        concat({stuck == 1 ? ". " : "; ", quote(fiber->name), " waits ", describeWait(fiber->state), " on line ",
                place.script->source().line(place.span.begin), file ? " of " : "", abbreviate(file.value_or(""))});
    if (stuck == 1 && main_->hasEnded()) deadlock.place = place;
  }
  if (stuck > kMostFibersNamed) deadlock.message += concat({"; and ", stuck - kMostFibersNamed, " more"});
  throw std::move(deadlock);
}

void Scheduler::readClock(Value& slot) {
  machine_.budget.spend(kStepsPerClockReading);
  clockSlot_ = &slot;
  machine_.ask(ClockEvent{++clockRequestCount_});
  parkAlone();
}

void Scheduler::answerClock(uint32_t id, double hostMs) {
  nowMs_ = std::max(nowMs_, hostMs + skippedMs_);
  while (!timers_.empty() && nextTimerMs() <= hostMs) fireEarliestTimer();
  if (!clockSlot_ || id != clockRequestCount_) return;
  *std::exchange(clockSlot_, nullptr) = nowMs_;
  wake(*asker_);
}

void Scheduler::setTimer(Fiber& fiber, double dueMs) { timers_.emplace(fiber.timer = {dueMs, ++timerCount_}, &fiber); }

double Scheduler::nextTimerMs() const {
  return timers_.empty() ? kUnbounded : timers_.begin()->first.dueMs - skippedMs_;
}

void Scheduler::fireEarliestTimer() {
  const auto [timer, fiber] = *timers_.begin();
  nowMs_ = std::max(nowMs_, timer.dueMs);
  fiber->signal = Fiber::Signal::TimedOut;
  wake(*fiber);
}

void Scheduler::trace(Tracer& tracer) const {
  tracer.mark(main_);
  tracer.mark(latest_);
  for (const auto& [id, fiber] : unsettled_) tracer.mark(fiber);
}

}  // namespace myxo
