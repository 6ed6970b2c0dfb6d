// engine.cpp: the Embind surface. Data crosses in two buffers, so a whole turn of a run is one call.
//
// The package writes a message into the inbox and passes its size. A call that answers returns the address of the
// outbox, which is good until the next call. No call ever calls back into the package.
#include <emscripten.h>
#include <emscripten/bind.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <string>
#include <vector>

#include "base/sha256.h"
#include "code_slots.h"
#include "engine_messages.h"
#include "myxo/analysis/check.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/compiler/disassembler.h"
#include "myxo/host/task_run.h"
#include "myxo/python/language.h"
#include "myxo/syntax/lexer.h"
#include "myxo/syntax/parse.h"
#include "myxo/vm/unwind.h"

namespace myxo {
namespace {

// 0 is the small engine. 1 adds the library, and 2 adds Python. A binary has only the code that it names.
constexpr int kTier = MYXO_ENGINE_TIER;
constexpr bool kHasPython = kTier == 2;

constexpr size_t kLargestKeptBuffer = size_t{1} << 20;

std::vector<char> inbox;
std::string outbox;
CodeSlots codeSlots;

// The inbox keeps this address until the next call of this.
uintptr_t resizeInbox(uint32_t size) {
  inbox = std::vector<char>(size);
  return std::bit_cast<uintptr_t>(inbox.data());
}

ByteReader received(uint32_t size) { return ByteReader({inbox.data(), size}); }

template <typename Write>
uintptr_t reply(Write write) {
  if (outbox.capacity() > kLargestKeptBuffer) std::string().swap(outbox);
  outbox.clear();
  messages::Writer out(outbox);
  write(out);
  return std::bit_cast<uintptr_t>(outbox.data());
}

template <typename Message>
uintptr_t replyWith(const Message& message) {
  return reply([&](messages::Writer& out) { messages::write(out, message); });
}

template <typename Message>
Message receivedAs(uint32_t size) {
  return messages::decode<Message>({inbox.data(), size});
}

CompileLimits limitsOf(double maxMemory, double timeoutMs) {
  return {static_cast<uint64_t>(std::min(maxMemory, static_cast<double>(kNoLimit))),
          [deadline = emscripten_get_now() + timeoutMs] { return emscripten_get_now() > deadline; }};
}

class ScriptHandle {
 public:
  explicit ScriptHandle(uint32_t messageSize) {
    auto [file, source, isPython] = receivedAs<messages::ScriptMessage>(messageSize);
    script_ = std::make_shared<Script>(std::move(source), std::move(file), 1,
                                       kHasPython && isPython ? &python::kLanguage : nullptr);
  }

  [[nodiscard]] uintptr_t compile(double maxMemory, double timeoutMs) const {
    return replyWith(messages::Compiled{precompile(*script_, limitsOf(maxMemory, timeoutMs))});
  }

  [[nodiscard]] uintptr_t diagnostics(uint32_t messageSize, double maxMemory, double timeoutMs) const {
    const auto host = receivedAs<Host>(messageSize);
    std::vector<Diagnostic> found;
    const auto diagnose = [&](const CompileMeter::Check& limits) {
      found = (isPython() ? python::check : check)(*script_, host, limits);
    };
    if (const std::optional<ScriptError> limit = withinLimits(*script_, limitsOf(maxMemory, timeoutMs), diagnose)) {
      found = {{limit->code, {}, limit->message, limit->hint}};
    }
    messages::Checked checked;
    for (const auto& [code, span, message, hint, severity] : found) {
      checked.findings.push_back({locate({FaultKind::Syntax, code, message, hint}, {script_.get(), span}), severity});
    }
    return replyWith(checked);
  }

  // These two are only for a script that compiles.
  [[nodiscard]] uintptr_t planned(uint32_t messageSize) const {
    const auto host = receivedAs<Host>(messageSize);
    return replyWith((isPython() ? python::plan : plan)(*script_, host));
  }

  [[nodiscard]] uintptr_t listing() const {
    return reply([&](messages::Writer& out) { out.text(disassemble(script_->program({}), script_->source())); });
  }

  [[nodiscard]] const std::shared_ptr<Script>& script() const { return script_; }

 private:
  [[nodiscard]] bool isPython() const { return kHasPython && script_->language(); }

  std::shared_ptr<Script> script_;
};

// For a RunHandle or a TaskHandle, after a turn that has left a program hot.
template <typename Handle>
uintptr_t jitRequestOf(const Handle& handle) {
  return reply([&](messages::Writer& out) { out.text(handle.tiering().request()); });
}

// Answers that request with a module of `size` bytes, and gives its slot. A size of 0 says that there is no module.
template <typename Handle>
uint32_t settleJitRequest(const Handle& handle, uint32_t size, uint32_t firstSlot) {
  CompiledCode& code = handle.tiering().settle(size);
  return size == 0 ? 0 : codeSlots.assign(code, firstSlot);
}

int32_t takeFreedSlot() { return codeSlots.takeFreed(); }

// It holds one run after another, because making an Embind object costs as much as a short run does.
class RunHandle {
 public:
  void start(const ScriptHandle& script, uint32_t messageSize) {
    run_ = std::make_unique<Run>(script.script(), options(messageSize));
  }
  void end() { run_.reset(); }

  // `deadline` is on the clock of `performance.now()`.
  uintptr_t advance(uint32_t messageSize, uint32_t steps, double deadline) {
    deadline_ = deadline;
    for (ByteReader in = received(messageSize); !in.rest().empty();) applyReply(in);
    const bool isWaiting = run_->advance(steps) == Status::Waiting;
    const uintptr_t address =
        replyWith(messages::Turn{run_->events(), isWaiting, run_->resumptions(), run_->nextTimerMs(),
                                 tiering().hasHotProgram(), run_->outcome()});
    run_->events().clear();
    return address;
  }

  void enter(const ScriptHandle& entry) { run_->enter(entry.script()); }

  [[nodiscard]] uintptr_t livingMesh() const { return replyWith(run_->livingMesh()); }
  [[nodiscard]] Tiering& tiering() const { return run_->tiering(); }

 private:
  // A flag says whether it is a Stop or a TimedAnswer.
  void applyReply(ByteReader& in) {
    if (in.u8<bool>()) {
      const auto [reason, detail, blamedCall] = messages::take<messages::Stop>(in);
      return run_->stop(reason, detail, blamedCall);
    }
    auto [answer, timing] = messages::take<messages::TimedAnswer>(in);
    answer.data = in.text();
    run_->answer(std::move(answer), timing);
  }

  RunOptions options(uint32_t messageSize) {
    ByteReader in = received(messageSize);
    auto options = messages::take<RunOptions>(in);
    options.globals = in.text();
    options.isPastDeadline = [this] { return emscripten_get_now() > deadline_; };
    return options;
  }

  double deadline_ = 0;
  std::unique_ptr<Run> run_;
};

class TaskHandle {
 public:
  TaskHandle(uint32_t messageSize, double deadline)
      : task_(received(messageSize).text(), emscripten_get_now(),
              [deadline] { return emscripten_get_now() > deadline; }) {}

  // The report, which is empty until there is one.
  uintptr_t advance(uint32_t steps) {
    const std::optional<std::string> report = task_.advance(steps, emscripten_get_now());
    return reply([&](messages::Writer& out) { out.text(report.value_or("")); });
  }

  [[nodiscard]] uintptr_t cancel() const {
    return reply([&](messages::Writer& out) { out.text(task_.cancel()); });
  }

  [[nodiscard]] Tiering& tiering() const { return task_.tiering(); }
  [[nodiscard]] bool isHot() const { return tiering().hasHotProgram(); }

 private:
  TaskRun task_;
};

uintptr_t receivedSha256(uint32_t messageSize) {
  return reply([&](messages::Writer& out) { out.text(sha256(received(messageSize).text())); });
}

bool receivedIsName(uint32_t messageSize) { return isName(received(messageSize).text()); }

bool receivedIsBuiltin(uint32_t messageSize) {
  const Value builtin = builtinNamed(received(messageSize).text());
  return !builtin.isAbsent() && !(builtin.isBuiltin() && builtinOf(builtin).yieldsToTools);
}

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
  emscripten::constant("tier", kTier);
  emscripten::constant("maxSourceBytes", kMaxSourceBytes);
  emscripten::constant("slotCount", CodeSlots::kCount);
  emscripten::function("takeFreedSlot", takeFreedSlot);
  emscripten::function("resizeInbox(size)", resizeInbox);
  emscripten::function("sha256(messageSize)", receivedSha256);
  emscripten::function("isName(messageSize)", receivedIsName);
  emscripten::function("isBuiltin(messageSize)", receivedIsBuiltin);
  emscripten::class_<ScriptHandle>("ScriptHandle")
      .constructor<uint32_t>()
      .function("compile(maxMemory, timeoutMs)", &ScriptHandle::compile)
      .function("check(messageSize, maxMemory, timeoutMs)", &ScriptHandle::diagnostics)
      .function("plan(messageSize)", &ScriptHandle::planned)
      .function("listing", &ScriptHandle::listing);
  emscripten::class_<RunHandle>("RunHandle")
      .constructor()
      .function("start(script, messageSize)", &RunHandle::start)
      .function("end", &RunHandle::end)
      .function("advance(messageSize, steps, deadline)", &RunHandle::advance)
      .function("enter(entry)", &RunHandle::enter)
      .function("jitRequest", &jitRequestOf<RunHandle>)
      .function("settleJitRequest(size, firstSlot)", &settleJitRequest<RunHandle>)
      .function("livingMesh", &RunHandle::livingMesh);
  emscripten::class_<TaskHandle>("TaskHandle")
      .constructor<uint32_t, double>()
      .function("advance(steps)", &TaskHandle::advance)
      .function("isHot", &TaskHandle::isHot)
      .function("jitRequest", &jitRequestOf<TaskHandle>)
      .function("settleJitRequest(size, firstSlot)", &settleJitRequest<TaskHandle>)
      .function("cancel", &TaskHandle::cancel);
}

}  // namespace myxo
