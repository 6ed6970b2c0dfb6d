// run_targets.cpp: the VM under small limits, with a host that does all that a host may.
#include <memory>
#include <utility>

#include "base/overloaded.h"
#include "host/host.h"
#include "myxo/host/task_run.h"
#include "myxo/python/language.h"
#include "targets.h"

namespace myxo::fuzz {
namespace {

using test::Data;
using test::listData;
using test::numberData;
using test::textData;
using test::toWire;

RunOptions anyOptions(Dice& dice) {
  return {.limits = {.steps = dice.pick({dice.below(100), 300U, 1000U}),
                     .memory = dice.pick({1000 + dice.below(8000), 30'000U, 100'000U}),
                     .output = dice.pick({20U, 10'000U, 10'000U}),
                     .depth = dice.pick({3U, 30U}),
                     .callsInFlight = dice.pick({1U, 16U})},
          .capabilities = test::testCapabilities(),
          .fenceRules = {dice.oneIn(8), dice.oneIn(2)},
          .canLoadModules = true,
          .isStrict = dice.oneIn(3),
          .runsTests = dice.oneIn(2),
          .isRecorded = dice.oneIn(4),
          .promoteAt = dice.below(3),
          .collectsAlways = dice.oneIn(4)};
}

// It answers late and out of order, in slices of any size, and may stop the run. If it `forges`, its answers are
// whatever a mangled journal could hold: wasm/journal/format.ts checks their shapes and no more.
class UnrulyHost {
 public:
  UnrulyHost(std::string_view input, Dice& dice, bool forges, const Language* language = nullptr)
      : dice_(dice),
        forges_(forges),
        files_(filesOf(input)),
        options_(anyOptions(dice)),
        run_(scriptOf(files_.front(), language), options_) {}

  // The first file is the script. The others are its modules, and then the entries of a session.
  void runAll() {
    runToEnd();
    for (size_t i = 1; i < files_.size() && !forges_; ++i) {
      run_.enter(scriptOf(files_[i]));
      runToEnd();
    }
    for (const auto& pathway : run_.livingMesh().pathways) requireText(pathway.name);
  }

 private:
  static std::shared_ptr<Script> scriptOf(const std::string& source, const Language* language = nullptr) {
    return std::make_shared<Script>(source, std::nullopt, 1, language);
  }

  void runToEnd() {
    while (!run_.outcome()) {
      const Status status = run_.advance(dice_.pick({1U, 20U, 25'000U}));
      for (const Event& event : std::exchange(run_.events(), {})) handle(event);
      if (status == Status::Waiting && due_.empty()) {
        require(forges_, "a run waits only for an open request");
        run_.stop(StopReason::JournalMismatch);
      }
      for (bool must = status == Status::Waiting; !due_.empty() && (must || dice_.oneIn(2)); must = false) deliver();
      if (dice_.oneIn(20)) run_.answer(clockAnswer(0, forges_ ? figure().number : nowMs_ += 10));
      if (dice_.oneIn(150)) run_.stop(StopReason::Cancelled, {}, dice_.below(3));
    }
    const auto& [value, error, steps, peakBytes] = *run_.outcome();
    require(steps <= options_.limits.steps, "a run keeps to its steps");
    require(forges_ || peakBytes <= options_.limits.memory, "a run keeps to its memory");
    if (error) requireText(error->message + error->hint + error->excerpt);
  }

  void handle(const Event& event) {
    std::visit(Overloaded{
                   [](const OutputEvent& output) { requireText(output.text); },
                   [&](const CallEvent& call) {
                     if (!call.refusal) queue(Request::Call, call.seq, call.arguments);
                   },
                   [&](const LoadEvent& load) { queue(Request::Load, load.id, toWire(module(load.path))); },
                   [&](const ClockEvent& clock) { due_.push_back(clockAnswer(clock.id, ++nowMs_)); },
                   [&](const TaskEvent& task) { queue(Request::Task, task.id, forges_ ? "" : reportOf(task)); },
                   [](const auto&) {},
               },
               event);
  }

  // "2.myx" is the third file.
  Data module(std::string_view path) const {
    const size_t index = (path.empty() ? 0 : static_cast<uint8_t>(path.front() - '0')) % files_.size();
    return listData({textData(std::to_string(index)), textData(files_[index])});
  }

  static std::string reportOf(const TaskEvent& event) {
    TaskRun task(event.request, 0, nullptr);
    for (;;) {
      if (std::optional<std::string> report = task.advance(100, 0)) return *report;
    }
  }

  void queue(Request request, uint32_t id, std::string data) {
    using enum CallOutcome;
    if (!dice_.oneIn(6)) return due_.push_back({request, id, Returned, std::move(data)});
    due_.push_back({request, id,
                    dice_.pick({Threw, NotPerformed, Unknown, NotData, NotApproved, BadArguments, UnsafeRepeat}),
                    toWire(textData("no"))});
  }

  void deliver() {
    std::swap(due_[dice_.below(due_.size())], due_.back());
    Answer answer = std::move(due_.back());
    due_.pop_back();
    if (!forges_) return run_.answer(std::move(answer));

    if (answer.outcome == CallOutcome::Returned) answer.data = toWire(forged(answer.request));
    run_.answer(answer, {dice_.oneIn(6) ? run_.resumptions() + dice_.below(3) : 0, dice_.below(4)});
    if (!dice_.oneIn(3)) return;
    const auto stray = static_cast<Request>(dice_.below(4));
    run_.answer({stray, answer.id + dice_.below(3) - 1, CallOutcome::Returned, toWire(forged(stray))});
  }

  Data figure() {
    return numberData(dice_.pick({0.0, 0.5, 1.0, 7.0, 7.0, 900.0, 0x1p32, 0x1p53, 0x1.fffffffffffffp61}));
  }
  Data word() { return textData(dice_.pick({"", "é", "max-memory", "max-steps", "max-output", "timeout", "a\n"})); }

  Data forged(Request request) {
    switch (request) {
      case Request::Call: return anyData();
      case Request::Load: return listData({word(), textData(dice_.among(files_))});
      case Request::Clock: return figure();
      case Request::Task: break;
    }
    return listData({textData(dice_.pick({"done", "done", "done", "failed", "limit", ""})), figure(), figure(),
                     figure(), listData(std::vector<Data>(dice_.below(3), word())), word(), word(), word(), anyData()});
  }

  Data anyData() {
    switch (dice_.below(7)) {
      case 0: return listData({anyData(), anyData()});
      case 1: return {.tag = WireTag::Mesh, .items = {anyData()}, .keys = {word().text}};
      case 2: return numberData(dice_.pick({-0.0, kUnbounded, std::numeric_limits<double>::quiet_NaN()}));
      case 3: return figure();
      case 4: return word();
      default: return {.tag = dice_.pick({WireTag::Void, WireTag::Dead, WireTag::Live})};
    }
  }

  Dice& dice_;
  bool forges_;
  std::vector<std::string> files_;
  RunOptions options_;
  Run run_;
  std::vector<Answer> due_;
  double nowMs_ = 0;
};

}  // namespace

void fuzzVm(std::string_view input, Dice& dice) { UnrulyHost(input, dice, false).runAll(); }
void fuzzReplay(std::string_view input, Dice& dice) { UnrulyHost(input, dice, true).runAll(); }

void fuzzPython(std::string_view input, Dice& dice) {
  const std::string source = filesOf(input).front();
  Script script(source, std::nullopt, 1, &python::kLanguage);
  for (const Diagnostic& found : python::check(script, {})) {
    requireText(found.message + found.hint);
    require(found.span.begin <= found.span.end && found.span.end <= script.source().text().size(),
            "a span lies in the source");
  }
  UnrulyHost(source, dice, false, &python::kLanguage).runAll();
}

void fuzzJson(std::string_view input, Dice& dice) {
  static const auto kRoundTrip = std::make_shared<Script>(
      "seed data = from_json(text)\nreport same(from_json(to_json(data)), data)", std::nullopt);
  Run run(kRoundTrip, {.limits = {.memory = dice.oneIn(4) ? 1000 + dice.below(4000) : 1U << 20},
                       .globals = toWire({.tag = WireTag::Mesh, .items = {textData(input)}, .keys = {"text"}}),
                       .collectsAlways = dice.oneIn(8)});
  while (!run.outcome()) run.advance(25'000);
  const auto& [value, error, steps, peakBytes] = *run.outcome();
  if (!error) return require(test::fromWire(value).isLive(), "what was read is written and read again unchanged");
  requireText(error->message + error->hint);
  // A number too large for a double is read as an infinity, which JSON can't hold.
  const bool isInfinite = error->code == "not-data" && error->message.find("Infinity") != std::string::npos;
  require(error->kind == FaultKind::Limit || error->begin.line == 1 || isInfinite, "what was read can be written");
}

}  // namespace myxo::fuzz
