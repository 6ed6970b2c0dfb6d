#include "host/host.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include "base/text.h"
#include "host/task_thread.h"

namespace myxo::test {
namespace {

constexpr std::array kKindNames{"syntax", "runtime", "fail", "fence", "limit", "cancelled", "paused"};
constexpr double kDefaultDelayMs = 5;

struct Reply {
  CallOutcome outcome = CallOutcome::Returned;
  std::string payload;
  double delayMs = 0;
};

Reply returning(const Data& result, double delayMs = 0) { return {CallOutcome::Returned, toWire(result), delayMs}; }

// Stands for the package's check of a schema.
Reply mail(const std::vector<Data>& arguments) {
  const auto refuse = [](std::string_view why) { return Reply{CallOutcome::BadArguments, toWire(textData(why))}; };
  if (arguments.size() != 2) return refuse("it takes 2 arguments: to, copies");
  if (arguments[0].tag != WireTag::String) return refuse("argument 1 (to) must be a string");
  const double copies = arguments[1].number;
  if (copies < 1 || copies != std::floor(copies)) return refuse("argument 2 (copies) must be an integer from 1");
  return returning(textData("mailed"));
}

Reply callNative(std::string_view name, const std::vector<Data>& arguments) {
  const Data first = arguments.empty() ? Data() : arguments.front();
  if (name == "echo") return returning(first);
  if (name == "slow") return returning(first, arguments.size() > 1 ? arguments[1].number : kDefaultDelayMs);
  if (name == "broken") return {CallOutcome::Threw, toWire(textData("host is down"))};
  if (name == "declined") return {CallOutcome::NotPerformed, toWire(textData("nothing was done"))};
  if (name == "lookup") {
    const Data tags = listData({textData("a"), textData("b")});
    return returning({.tag = WireTag::Mesh, .items = {first, tags, Data()}, .keys = {"id", "tags", "owner"}});
  }
  if (name == "mail") return mail(arguments);
  static const std::map<std::string_view, std::string_view> kReplies{
      {"spend", "paid"},      {"notify", "sent"}, {"pay", "paid"},
      {"refund", "refunded"}, {"ping", "pong"},   {"danger", "ran"},
  };
  return returning(textData(kReplies.at(name)));
}

Failure copyOf(const ScriptError& error) {
  return {.kind = kKindNames.at(static_cast<size_t>(error.kind)),
          .code = std::string(error.code),
          .text = error.message + " " + error.hint,
          .file = std::string(error.file.value_or("")),
          .position = error.begin};
}

class Host {
 public:
  explicit Host(const Job& job)
      : job_(job),
        run_(job.script ? job.script : std::make_shared<Script>(job.source, std::nullopt, 1, job.language),
             withDeadline(job.options)) {}

  Transcript runToEnd() {
    while (!run_.outcome()) {
      const Status status = job_.advance(run_, job_.sliceSteps);
      const std::vector<Event> events = std::exchange(run_.events(), {});
      for (const Event& event : events) std::visit([this](const auto& each) { handle(each); }, event);
      if (status == Status::Waiting && events.empty()) waitForAnswer();
      if (status == Status::Running && events.empty()) ++nowMs_;
      if (nowMs_ > job_.timeoutMs) run_.stop(StopReason::Timeout);
    }
    const Outcome& outcome = *run_.outcome();
    if (outcome.error) transcript_.failure = copyOf(*outcome.error);
    transcript_.value = outcome.value;
    transcript_.steps = outcome.steps;
    transcript_.peakBytes = outcome.peakBytes;
    return std::move(transcript_);
  }

 private:
  RunOptions withDeadline(RunOptions options) {
    options.isPastDeadline = [this] { return ++nowMs_ > job_.timeoutMs; };
    return options;
  }

  void handle(const OutputEvent& event) { transcript_.output += event.text; }

  void handle(const CallEvent& event) {
    transcript_.audit.push_back({std::string(event.name), event.refusal ? "refused" : "unknown"});
    if (event.refusal) return;
    Reply answer = callNative(event.name, fromWire(event.arguments).items);
    if (answer.delayMs == 0) return deliver(event.seq, answer);
    const double dueMs = clockMs_ + answer.delayMs;
    answersByDueMs_.emplace(dueMs, std::pair(event.seq, std::move(answer)));
  }

  void handle(const LoadEvent& event) {
    const std::filesystem::path folder = std::filesystem::path(event.fromKey.value_or("")).parent_path();
    const auto module = job_.modules.find((folder / event.path).lexically_normal().generic_string());
    if (module == job_.modules.end()) {
      return run_.answer({Request::Load, event.id, CallOutcome::Threw, toWire(textData("no such module"))});
    }
    const Data file = listData({textData(module->first), textData(module->second)});
    run_.answer({Request::Load, event.id, CallOutcome::Returned, toWire(file)});
  }

  void handle(const RevealEvent&) {}
  void handle(const TestBeginEvent&) {}

  void handle(const TestEndEvent& event) {
    transcript_.tests.push_back({event.name, event.error ? std::optional(copyOf(*event.error)) : std::nullopt});
  }

  void handle(const ClockEvent& event) { run_.answer(clockAnswer(event.id, clockMs_)); }
  void handle(const TaskEvent& event) { tasks_.try_emplace(event.id, event.request, job_.sliceSteps); }

  // How far a thread got would differ from run to run, so a cancelled task reports no steps here.
  void handle(const CancelTasksEvent&) {
    for (const auto& [id, task] : std::exchange(tasks_, {}))
      run_.answer({Request::Task, id, CallOutcome::Threw, toWire(textData("cancelled"))});
  }

  void waitForAnswer() {
    if (!tasks_.empty()) {
      const auto oldest = tasks_.extract(tasks_.begin());
      return run_.answer({Request::Task, oldest.key(), CallOutcome::Returned, oldest.mapped().awaitReport()});
    }
    if (answersByDueMs_.empty() || run_.nextTimerMs() >= answersByDueMs_.begin()->first) return waitForCall();
    passTime(run_.nextTimerMs());
    run_.answer(clockAnswer(0, clockMs_));
  }

  void passTime(double untilMs) {
    nowMs_ += std::max(0.0, untilMs - clockMs_);
    clockMs_ = std::max(clockMs_, untilMs);
  }

  void waitForCall() {
    if (answersByDueMs_.empty()) throw std::logic_error("the run waits, but has no request open");
    const auto earliest = answersByDueMs_.extract(answersByDueMs_.begin());
    passTime(earliest.key());
    if (nowMs_ <= job_.timeoutMs) deliver(earliest.mapped().first, earliest.mapped().second);
  }

  void deliver(uint32_t seq, const Reply& answer) {
    const char* failure = reachedNative(answer.outcome) ? "failed" : "refused";
    transcript_.audit.at(seq - 1).outcome = answer.outcome == CallOutcome::Returned ? "ok" : failure;
    run_.answer({Request::Call, seq, answer.outcome, answer.payload});
  }

  const Job& job_;
  double nowMs_ = 0;
  double clockMs_ = 0;  // What the script sees: only the waiting, so that slices make no difference.
  Run run_;
  Transcript transcript_;
  std::multimap<double, std::pair<uint32_t, Reply>> answersByDueMs_;
  std::map<uint32_t, TaskThread> tasks_;
};

}  // namespace

std::vector<Capability> testCapabilities() {
  return {
      {.name = "echo"},
      {.name = "spend"},
      {.name = "notify"},
      {.name = "lookup"},
      {.name = "broken"},
      {.name = "declined"},
      {.name = "slow"},
      {.name = "pay", .bounds = {.max = 5, .total = 10}},
      {.name = "refund", .meter = Meter::Field, .field = "amount", .bounds = {.total = 10}},
      {.name = "ping", .bounds = {.perRun = 2}},
      {.name = "mail", .parameterNames = {"to", "copies"}},
      {.name = "danger", .isUnsafe = true},
  };
}

Transcript runJob(const Job& job) { return Host(job).runToEnd(); }

std::string toText(const Failure& failure) {
  return concat({failure.kind, " ", failure.code, " line ", failure.position.line, " column ", failure.position.column,
                 failure.file.empty() ? "" : " in ", failure.file, ": ", failure.text});
}

Data parseJson(std::string_view json) {
  Job job{.source = "report from_json(json)"};
  job.options.globals = toWire({.tag = WireTag::Mesh, .items = {textData(json)}, .keys = {"json"}});
  const Transcript transcript = runJob(job);
  if (transcript.failure) throw std::runtime_error(transcript.failure->text);
  return fromWire(transcript.value);
}

}  // namespace myxo::test
