// flow_run.h: one run of a flow, as a state machine. The host calls `advance`, does what `request` says, calls `reply`,
// and repeats until there is an `ending`. It keeps the clock itself, and calls `stop` when the time is up.
//
// Accepted is reached in one place, `accept`, and only with the Pass evidence of the latest evaluation, still bound to
// the candidate as it stands.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lc/runtime/interpreter.h"
#include "lc/runtime/messages.h"

namespace myxo::lc {

struct Launch {
  std::string id;
  std::string modulePath;  // With no ending, such as "Synthesis/Name/Name".
  Sources sources;
  std::vector<Evaluator> evaluators;
};

class FlowRun {
 public:
  // A module with errors is Blocked from the start.
  explicit FlowRun(Launch launch);
  FlowRun(const FlowRun&) = delete;
  FlowRun& operator=(const FlowRun&) = delete;

  // Until there is a request or an ending.
  void advance();
  void reply(const Reply& reply);
  void stop(Ending ending);

  [[nodiscard]] const std::optional<Request>& request() const { return request_; }
  [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }
  // What has happened since the host last cleared this.
  std::vector<Event>& events() { return events_; }

  [[nodiscard]] const Module& module() const { return module_; }
  [[nodiscard]] const std::optional<std::string>& checkoutFolder() const { return folder_; }
  [[nodiscard]] const Files& baseline() const { return baseline_; }
  [[nodiscard]] const Files& files() const { return files_; }
  // Null unless it is fresh.
  [[nodiscard]] const Evidence* evidence() const;

 private:
  using Then = std::function<void(const Reply&)>;

  struct Judged {
    Files files;
    Value evidence;
  };

  // The `revise` that is under way.
  struct Revising {
    Value role;
    Revision asked;
    std::vector<Value> failures;
    std::vector<std::string> files;  // Those that are yet to be asked for.

    // The rest is about one file.
    Revision current;
    Prompt prompt;
    Files start;
    std::optional<Rank> before;
    std::set<std::string> seen;
    uint32_t attempt = 0;
  };

  // The `define` that is under way.
  struct Defining {
    std::string model;
    CheckExamples check;
    Prompt prompt;
    uint32_t triesLeft = 0;
    std::string start;  // The file that each try goes into.
    uint32_t mostPassed = 0;
  };

  template <typename Step>
  void guarded(Step step);
  // Each action ends by asking, by finishing its call, or by stopping the run.
  void ask(Request request, Then then);
  void finish(Value result) { interpreter_.supply(std::move(result)); }
  void note(Event event);
  void perform(const Call& call);

  // models.cpp
  void listModels(const Call& call, const std::function<void(std::vector<ModelInfo>)>& then);
  static Value selectModel(const Call& call);
  void loadModel(const ModelInfo& model);
  void loadNamedModel(const Call& call);
  void advise(const Call& call);

  // revising.cpp
  void revise(const Call& call);
  void returnToBest();
  void reviseNextFile();
  void tryOnce();
  void noteReply(const std::string& reply, const std::string& problem);
  void rejectTry(const std::string& reply, const std::string& problem);
  void takeTry(const std::string& content);
  void endTry();

  // defining.cpp
  void define(const Call& call);
  void tryFunction();
  void checkFunction(std::string file);
  void endDefinition();

  // workspace.cpp
  void checkout(const std::string& folder);
  void inspect(const std::vector<Value>& paths);
  void readAll(std::vector<std::string> paths, size_t maxBytes, Files read, const std::function<void(Files)>& then);
  void requireNotTestFile(std::string_view path) const;

  // verdicts.cpp
  void evaluate();
  void runGates(std::vector<GateResult> gates, const std::function<void(const Value& evidence)>& then);
  bool keepIfBest(const Value& evidence);
  [[nodiscard]] const Evidence& requireFresh(const Value& evidence) const;
  [[nodiscard]] Value verify(const Value& evidence) const;
  [[nodiscard]] bool isStagnant(double count) const;
  void accept(const Value& evidence);
  [[nodiscard]] Binding currentBinding() const;

  Launch launch_;
  Module module_;
  Interpreter interpreter_;
  std::optional<Request> request_;
  Then then_;
  std::optional<Ending> ending_;
  std::vector<Event> events_;

  std::optional<std::string> folder_;
  Files baseline_;
  Files files_;
  std::vector<Value> evaluations_;
  bool isRevisedSinceEvaluation_ = false;
  std::optional<Judged> best_;
  Revising revising_;
  Defining defining_;
  std::set<std::string> stalledFiles_;     // Those whose last revision did no good.
  std::vector<Value> invalidGenerations_;  // Since the last entry into a loop's body.
};

}  // namespace myxo::lc
