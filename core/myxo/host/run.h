// run.h: the core's public face for Myxo: one run of one script, as a state machine.
//
// The host calls `advance`, handles the events, and repeats until the run is finished. It may answer a request at
// once or after any number of turns, and may stop the run between any two. No script's fault leaves here as an
// exception.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "myxo/compiler/script.h"
#include "myxo/vm/events.h"
#include "myxo/vm/living_mesh.h"
#include "myxo/vm/options.h"
#include "myxo/vm/tiering.h"

namespace myxo {

struct Machine;

enum class Status : uint8_t {
  Running,  // There is more to do now.
  Waiting,  // Nothing can move until a request is answered.
  Finished,
};

enum class StopReason : uint8_t {
  Timeout,
  Cancelled,
  CannotWait,       // A synchronous host was given a promise.
  TooMuchData,      // The host has data for the run that could never fit in it.
  Paused,           // A call waits for approval, or for the host to say whether it happened.
  JournalMismatch,  // The run is not the one that its journal recorded. This overrules even a finished run.
};

// When an answer takes effect. A host that replays gives each answer the timing that it had in the recorded run;
// any other host leaves it out, and answers take effect as they come.
struct Timing {
  uint64_t resumptions = 0;  // Not before `Run::resumptions` is this.
  uint32_t order = 0;        // Among answers with the same `resumptions`.

  auto operator<=>(const Timing&) const = default;
};

struct Outcome {
  std::string value;  // What the top level reported, in wire format. Empty after an error.
  std::optional<ScriptError> error;
  uint64_t steps = 0;
  uint64_t peakBytes = 0;
};

class Run {
 public:
  Run(std::shared_ptr<Script> script, RunOptions options);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run();

  // Runs for about `steps` steps, or until a request. The result never depends on how a run is sliced.
  Status advance(uint32_t steps);

  // For a REPL. Once finished, the run goes on with `entry` in the main script's place: it has the same globals,
  // budgets and fibers, and fresh limits on steps and output. Its value is its last expression as text, or void.
  void enter(std::shared_ptr<Script> entry);

  // What has happened since the host last cleared this.
  std::vector<Event>& events();

  // An answer to a request that is not open is ignored.
  void answer(Answer answer, Timing timing = {});
  // `blamedCall` is the `seq` of a call in flight that the error should point to, if there is one.
  void stop(StopReason reason, std::string_view detail = {}, uint32_t blamedCall = 0);

  [[nodiscard]] uint64_t steps() const;
  // How often the script has gone on after a wait: a clock that, unlike steps, no release of the engine may change.
  [[nodiscard]] uint64_t resumptions() const;

  // When a `select` will time out, on the clock of the host's answers; or infinity. Once that time has come, the host
  // says so with a clock answer whose id is 0.
  [[nodiscard]] double nextTimerMs() const;

  // Null until the run is finished.
  [[nodiscard]] const Outcome* outcome() const { return outcome_ ? &*outcome_ : nullptr; }

  // As it stands, between turns or after the end.
  [[nodiscard]] LivingMesh livingMesh() const;

  // For a host that compiles hot programs between turns.
  [[nodiscard]] Tiering& tiering() const;

 private:
  template <typename Action>
  void guarded(Action action);
  bool applyDueAnswers();
  void start();
  Status proceed();
  void runFiber();
  void conclude();
  void fail(const Fault& fault);
  void finish(std::string value, std::optional<ScriptError> error);

  std::unique_ptr<Machine> machine_;
  std::multimap<Timing, Answer> answers_;  // Still to take effect.
  std::optional<Outcome> outcome_;
};

Answer clockAnswer(uint32_t id, double ms);

// For parsing and compiling outside a run.
struct CompileLimits {
  uint64_t memory = kNoLimit;
  std::function<bool()> isPastDeadline;
};

// Calls `work` with a check that enforces the limits. Gives the error that ended it, if one did.
std::optional<ScriptError> withinLimits(const Script& script, const CompileLimits& limits,
                                        const std::function<void(const CompileMeter::Check&)>& work);
// The script's first syntax error, or the limit that it passes. Compiling here saves a run the work.
std::optional<ScriptError> precompile(Script& script, const CompileLimits& limits = {});

}  // namespace myxo
