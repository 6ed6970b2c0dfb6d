#include "myxo/host/run.h"

#include <array>
#include <new>
#include <utility>

#include "base/bytes.h"
#include "base/text.h"
#include "myxo/object/meshes.h"
#include "myxo/vm/calls.h"
#include "myxo/vm/expectations.h"
#include "myxo/vm/interpreter.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/pathways.h"
#include "myxo/vm/unwind.h"

namespace myxo {
namespace {

constexpr uint64_t kRecordedAnswerBytes = 192;
constexpr uint64_t kDigestBytes = 128;

Fault faultFor(StopReason reason, std::string_view detail = {}) {
  switch (reason) {
    case StopReason::Timeout:
      return {FaultKind::Limit, "timeout", "the run took longer than its time limit",
              "look for a loop that never ends, or a slow capability; the host sets `timeoutMs`"};
    case StopReason::TooMuchData:
      return {FaultKind::Limit, "max-memory", "the host's data is too large for the run's memory",
              "ask for less at once; the host sets `maxMemory`"};
    case StopReason::CannotWait:
      return {FaultKind::Runtime, "cannot-wait", "the host gave a promise here, which a synchronous run can't wait for",
              "the host must use `execute` for async natives, loaders and approvals"};
    case StopReason::Paused:
      return {FaultKind::Paused, "paused", concat({"the run is paused: ", detail}),
              "the host resumes it by running the script again with this run's `journal`, and an `approve` or a "
              "`resolve` that decides"};
    case StopReason::JournalMismatch:
      return {FaultKind::Runtime, "journal-mismatch", concat({"the run does not match its journal: ", detail}),
              "a journal replays only with the source, `globals` and options that recorded it"};
    case StopReason::Cancelled: break;
  }
  return {FaultKind::Cancelled, "cancelled", "the run was cancelled"};
}

Watchdog watchdogFor(const RunOptions& options) {
  if (!options.isPastDeadline) return nullptr;
  return [isPastDeadline = options.isPastDeadline] {
    if (isPastDeadline()) throw faultFor(StopReason::Timeout);
  };
}

}  // namespace

Run::Run(std::shared_ptr<Script> script, RunOptions options) {
  Watchdog watchdog = watchdogFor(options);
  machine_ = std::make_unique<Machine>(std::move(script), std::move(options), std::move(watchdog));
}

Run::~Run() = default;

std::vector<Event>& Run::events() { return machine_->events; }

// Ends the run on any fault that `action` lets out.
template <typename Action>
void Run::guarded(Action action) {
  if (outcome_) return;
  try {
    try {
      if (!machine_->operation.exists()) machine_->heap.safePoint();
      action();
    } catch (const Fault& fault) {
      fail(fault);  // This allocates too.
    }
  } catch (const std::bad_alloc&) {
    finish({}, explain(*machine_, {FaultKind::Limit, "max-memory", "the host has no more memory for this run",
                                   "keep less data at once"}));
  }
}

Status Run::advance(uint32_t steps) {
  Status status = Status::Finished;
  guarded([&] {
    machine_->budget.startSlice(steps);
    machine_->hasAsked = false;
    if (machine_->session.hasNextEntry()) machine_->session.startNextEntry();
    if (!machine_->scheduler.main()) start();
    machine_->tiering.beginTurn();
    status = proceed();
    machine_->tiering.endTurn();
  });
  return status;
}

void Run::enter(std::shared_ptr<Script> entry) {
  if (!outcome_ || !machine_->scheduler.main()) return;
  machine_->session.queue(std::move(entry), outcome_->error && (outcome_->error->kind >= FaultKind::Limit ||
                                                                outcome_->error->code == "bad-result"));
  outcome_.reset();
}

void Run::start() {
  Machine& machine = *machine_;
  const auto takeData = [&](std::string& bytes) {
    return bytes.empty() ? Value() : decodeData(machine.heap, std::exchange(bytes, {})).value;
  };
  const Value globals = machine.adopt(takeData(machine.options.globals));
  Instance& instance = instantiateMain(machine, globals.isMesh() ? globals.mesh() : nullptr);
  const Value topLevel = newClosure(machine, instance.functions.front());
  Fiber& main = machine.scheduler.startMain();
  if (machine.options.taskNesting == 0) return startFiber(machine, main, topLevel, {});
  startFiber(machine, main, valueOf(EngineBuiltin::Task),
             std::array{topLevel, takeData(machine.options.taskArguments)});
}

Status Run::proceed() {
  Machine& machine = *machine_;
  do {
    if (!machine.fiber) {
      if (!applyDueAnswers()) break;
      machine.scheduler.pickNext();
    }
    if (machine.scheduler.isOver()) {
      conclude();
      return Status::Finished;
    }
    if (!machine.fiber) return Status::Waiting;
    runFiber();
  } while (!machine.fiber && !machine.hasAsked && machine.budget.continuesSlice());
  return Status::Running;
}

// Until the slice is spent, or the fiber parks or ends.
void Run::runFiber() {
  Machine& machine = *machine_;
  while (machine.fiber) {
    try {
      if (const std::unique_ptr<Fault> pending = std::move(machine.fiber->fault)) throw std::move(*pending);
      return interpret(machine);
    } catch (Fault& fault) {
      if (!unwind(machine, fault) && !machine.scheduler.keepFailure(fault)) throw;
    }
  }
}

void Run::conclude() {
  Machine& machine = *machine_;
  if (machine.session.hasBegun()) return finish(machine.session.concludeEntry(), {});
  failUnreachedTests(machine, machine.mainEnd);
  machine.scheduler.raiseUnseen();
  const bool isTask = machine.options.taskNesting > 0;
  const Value reported = machine.scheduler.main()->payload;
  const Value result = machine.language() ? machine.language()->toData(machine, reported) : reported;
  const Wire encoded = isTask ? encodeData(machine.heap, result, "the task's result", Numbers::FiniteOnly)
                              : machine.capabilityCalls.encodeOpened(result, "the script's result");
  finish(encoded.bytes, {});
}

void Run::fail(const Fault& fault) {
  try {
    finish({}, explain(*machine_, fault));
  } catch (const Fault& limit) {
    finish({}, explain(*machine_, limit));
  }
}

void Run::finish(std::string value, std::optional<ScriptError> error) {
  if (!machine_->openLine.empty()) machine_->events.emplace_back(OutputEvent{std::exchange(machine_->openLine, {})});
  outcome_ = {std::move(value), std::move(error), machine_->budget.steps(), machine_->heap.peak()};
}

void Run::answer(Answer answer, Timing timing) { answers_.emplace(timing, std::move(answer)); }

// False if the host must have a turn before anything else happens.
bool Run::applyDueAnswers() {
  while (!answers_.empty() && answers_.begin()->first.resumptions <= resumptions()) {
    const auto node = answers_.extract(answers_.begin());
    const auto& [request, id, outcome, data, isDropped] = node.mapped();
    machine_->heap.safePoint();
    const Decoded decoded = decodeData(machine_->heap, data);
    // The journal's copy. A module's source is one string, which stays charged in any run.
    if (machine_->options.isRecorded)
      machine_->heap.charge(kRecordedAnswerBytes + (request == Request::Load ? 0 : decoded.weight));
    switch (request) {
      case Request::Call:
        // A journal has every result, whatever the ledger does.
        machine_->capabilityCalls.answer(
            id, outcome, isDropped && !machine_->options.isRecorded ? Decoded{decoded.value, kDigestBytes} : decoded);
        break;
      case Request::Load: machine_->modules.answer(id, outcome, decoded); break;
      case Request::Clock: machine_->scheduler.answerClock(id, decoded.value.number()); break;
      case Request::Task:
        if (!machine_->tasks.answer(id, outcome, decoded.value)) break;
        // It may have started another task, whose answer a replay must be able to place before the next one here.
        machine_->scheduler.countResumption();
        return false;
    }
  }
  return true;
}

void Run::stop(StopReason reason, std::string_view detail, uint32_t blamedCall) {
  if (outcome_ && reason != StopReason::JournalMismatch) return;
  machine_->operation.drop();
  if (Fiber* caller = machine_->capabilityCalls.callerOf(blamedCall)) {
    machine_->fiber = nullptr;
    machine_->scheduler.blame(*caller);
  }
  finish({}, explain(*machine_, faultFor(reason, detail)));
}

uint64_t Run::steps() const { return machine_->budget.steps(); }

uint64_t Run::resumptions() const { return machine_->scheduler.resumptions(); }

double Run::nextTimerMs() const { return machine_->scheduler.nextTimerMs(); }

LivingMesh Run::livingMesh() const { return livingMeshOf(*machine_); }

Tiering& Run::tiering() const { return machine_->tiering; }

Answer clockAnswer(uint32_t id, double ms) {
  Answer answer{Request::Clock, id};
  ByteWriter out(answer.data);
  out.u8(WireTag::Number);
  out.f64(ms);
  return answer;
}

std::optional<ScriptError> withinLimits(const Script& script, const CompileLimits& limits,
                                        const std::function<void(const CompileMeter::Check&)>& work) {
  try {
    work([&](uint64_t bytes) {
      if (bytes > limits.memory) raiseCompileLimit(script, limits.memory);
      if (limits.isPastDeadline && limits.isPastDeadline()) throw faultFor(StopReason::Timeout);
    });
    return std::nullopt;
  } catch (const Fault& fault) {
    return locate(fault, fault.place.value_or(Place{&script}));
  }
}

std::optional<ScriptError> precompile(Script& script, const CompileLimits& limits) {
  return withinLimits(script, limits,
                      [&](const CompileMeter::Check& check) { check(programOf(script, {}, check).compileBytes); });
}

}  // namespace myxo
