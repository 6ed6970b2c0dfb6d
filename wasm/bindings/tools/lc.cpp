// lc.cpp: LC's Embind surface, in the second binary. Results go as JSON in the shapes of wasm/lc/language/types.ts.
// Neither that nor a message can mangle a NUL or a byte-order mark, which would change a hash.
#include <emscripten/bind.h>

#include <array>
#include <string>

#include "base/json_text.h"
#include "base/overloaded.h"
#include "base/text.h"
#include "diagnostic_json.h"
#include "lc/checker/paths.h"
#include "lc/checker/rewrites.h"
#include "lc/runtime/flow_run.h"
#include "lc/targets/myxo_parts.h"
#include "lc/targets/myxo_tests.h"
#include "tools_messages.h"

namespace myxo::lc {
namespace {

std::string number(double value) { return concat({value}); }
// Left out of its object unless it is set.
std::string flagIfSet(bool flag) { return flag ? "true" : ""; }

std::string testedCallsAsJson(std::string tests) {
  const auto member = [](const auto& call) { return json::member(number(call.first), json::string(call.second)); };
  return json::join(testedCalls(std::move(tests)), member, "{}");
}

std::string agentsAsJson(std::string text) {
  return json::join(agentsIn(std::move(text)), [](const AgentPart& agent) {
    return json::object({{"name", json::string(agent.name)}, {"text", json::string(agent.text)}});
  });
}

std::string toJson(const Files& files) {
  return json::join(files, [](const auto& file) { return json::member(file.first, json::string(file.second)); }, "{}");
}

std::string toJson(const Evidence& evidence) {
  const auto gate = [](const GateResult& each) {
    return json::object({{"name", json::string(each.name)},
                         {"evaluator", json::string(each.evaluator)},
                         {"severity", json::string(each.isHard ? "hard" : "soft")},
                         {"status", json::string(nameOf(each.status))},
                         {"message", json::string(each.message)},
                         {"passed", each.total > 0 ? number(each.passed) : ""},
                         {"total", each.total > 0 ? number(each.total) : ""}});
  };
  return json::object({{"status", json::string(nameOf(evidence.status))},
                       {"candidateHash", json::string(evidence.binding.candidateHash)},
                       {"specHash", json::string(evidence.binding.specHash)},
                       {"testsHash", json::stringIfAny(evidence.binding.testsHash)},
                       {"evaluatorVersion", json::string(evidence.binding.evaluatorVersion)},
                       {"gates", json::join(evidence.gates, gate)}});
}

std::string toJson(const ModelInfo& model) {
  return json::object({{"id", json::string(model.id)},
                       {"displayName", json::string(model.displayName)},
                       {"providerId", json::string(model.providerId)},
                       {"sizeBytes", number(model.sizeBytes)}});
}

std::string toJson(const Event& event, const Source& flow) {
  using enum Event::Kind;
  constexpr std::array<std::string_view, 9> kTypes{"statement", "iteration",  "loaded", "generating", "generated",
                                                   "evaluated", "checkpoint", "tried",  "checked"};
  return json::object(
      {{"type", json::string(kTypes[static_cast<size_t>(event.kind)])},
       {"line", number(flow.line(event.statement.begin))},
       {"endLine", event.kind == Statement ? number(flow.line(event.statement.end)) : ""},
       {"iteration", number(event.iteration)},
       {"method", json::stringIfAny(event.method)},
       {"file", json::stringIfAny(event.file)},
       {"text", event.kind == Generated ? json::string(event.text) : ""},
       {"problem", json::stringIfAny(event.problem)},
       {"model", event.kind == Loaded ? toJson(event.subject.contents->model) : ""},
       {"evidence", event.kind == Evaluated || event.kind == Tried ? toJson(event.subject.contents->evidence) : ""},
       {"files", event.kind == Evaluated ? toJson(event.files) : ""},
       {"isBest", flagIfSet(event.isBest)},
       {"function", json::stringIfAny(event.function)},
       {"passed", event.kind == Checked ? number(event.passed) : ""},
       {"total", event.kind == Checked ? number(event.total) : ""}});
}

std::string toJson(const Request& request) {
  const auto type = [](std::string_view name) {
    return std::pair<std::string_view, std::string>("type", json::string(name));
  };
  return std::visit(
      Overloaded{
          [&](const ListModels&) { return json::object({type("list")}); },
          [&](const LoadModel& load) { return json::object({type("load"), {"model", json::string(load.id)}}); },
          [&](const ReadFile& read) {
            return json::object({type("read"), {"path", json::string(read.path)}, {"maxBytes", number(read.maxBytes)}});
          },
          [&](const ReadMyxoGuide& guide) {
            return json::object({type("myxoGuide"), {"model", json::string(guide.model)}});
          },
          [&](const Generate& generate) {
            const Prompt& prompt = generate.prompt;
            return json::object({type("generate"),
                                 {"model", json::string(generate.model)},
                                 {"system", json::string(prompt.system)},
                                 {"user", json::string(prompt.user)},
                                 {"maxTokens", number(prompt.maxTokens)},
                                 {"temperature", number(prompt.temperature)},
                                 {"wantsJson", flagIfSet(prompt.wantsJson)},
                                 {"grammar", json::stringIfAny(prompt.grammar)}});
          },
          [&](const RunGate& gate) {
            return json::object(
                {type("gate"), {"group", json::string(gate.group)}, {"id", json::string(gate.evaluator)}});
          },
          [&](const FindPart& find) {
            return json::object({type("findPart"),
                                 {"path", json::string(find.path)},
                                 {"text", json::string(find.text)},
                                 {"failure", json::string(find.failure)}});
          },
          [&](const FitReply& fit) {
            return json::object({type("fitReply"),
                                 {"path", json::string(fit.path)},
                                 {"reply", json::string(fit.reply)},
                                 {"text", json::string(fit.text)},
                                 {"failure", json::string(fit.failure)}});
          },
          [&](const PlaceFunction& place) {
            return json::object({type("placeFunction"),
                                 {"path", json::string(place.path)},
                                 {"text", json::string(place.text)},
                                 {"name", json::string(place.name)},
                                 {"reply", json::string(place.reply)}});
          },
          [&](const CheckExamples& check) {
            const auto example = [](const std::string& text) { return json::string(text); };
            return json::object({type("checkExamples"),
                                 {"path", json::string(check.path)},
                                 {"text", json::string(check.text)},
                                 {"name", json::string(check.name)},
                                 {"examples", json::join(check.examples, example)}});
          },
          [&](const SaveCheckpoint&) { return json::object({type("checkpoint")}); },
      },
      request);
}

std::string diagnosticsOf(const Module::File& file, std::string_view name) {
  return json::join(file.diagnostics,
                    [&](const Diagnostic& found) { return diagnosticJson(found, file.source, name); });
}

// A list of diagnostics for each of the two files.
std::string checkModule(const std::string& message) {
  const auto [sources, name, evaluators] = messages::decode<messages::ModuleToCheck>(message);
  const Module module(sources.spec, sources.flow, name, evaluators);
  const std::string stem = name.value_or("module");
  return concat({"[", diagnosticsOf(module.specFile, stem + ".lcspec"), ",",
                 diagnosticsOf(module.flowFile, stem + ".lcflow"), "]"});
}

std::string storedEvidenceProblem(const std::string& message) {
  const auto [evidence, sources, files, evaluators] = messages::decode<messages::StoredEvidence>(message);
  return evidenceProblem(evidence, sources, files, evaluators);
}

class FlowHandle {
 public:
  explicit FlowHandle(const std::string& message) : run_(messages::decode<Launch>(message)) {}

  [[nodiscard]] double timeLimitMs() const { return run_.module().timeLimitMs; }

  // `{events, request?}`. With no request, the run has ended.
  std::string advance() {
    run_.advance();
    const std::vector<Event> events = std::exchange(run_.events(), {});
    const std::optional<Request>& request = run_.request();
    return json::object(
        {{"events",
          json::join(events, [&](const Event& event) { return toJson(event, run_.module().flowFile.source); })},
         {"request", request ? toJson(*request) : ""}});
  }

  void reply(const std::string& message) { run_.reply(messages::decode<Reply>(message)); }

  void stop(bool isCancelled) {
    run_.stop(isCancelled ? Ending{Outcome::Cancelled, "the run was cancelled"}
                          : Ending{Outcome::Unresolved, "the flow used all of its time"});
  }

  // The part of a record that is the core's, and the declared paths.
  [[nodiscard]] std::string state() const {
    constexpr std::array<std::string_view, 5> kOutcomes{"Accepted", "NeedsReview", "Unresolved", "Blocked",
                                                        "Cancelled"};
    const std::optional<Ending>& ending = run_.ending();
    const Evidence* evidence = run_.evidence();
    return json::object(
        {{"artifacts",
          json::join(run_.module().contract.artifacts, [](const Label& path) { return json::string(path.text); })},
         {"checkout", json::stringIfAny(run_.checkoutFolder().value_or(""))},
         {"baseline", toJson(run_.baseline())},
         {"files", toJson(run_.files())},
         {"outcome", json::string(ending ? kOutcomes[static_cast<size_t>(ending->outcome)] : "Interrupted")},
         {"reason", ending ? json::stringIfAny(ending->reason) : ""},
         {"evidence", evidence ? toJson(*evidence) : ""}});
  }

 private:
  FlowRun run_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(lc) {
  emscripten::function("pathProblem(path)", +[](const std::string& path) { return pathProblem(path); });
  emscripten::function("moduleNameProblem(name)", +[](const std::string& name) { return moduleNameProblem(name); });
  emscripten::function(
      "renamed(text, name)", +[](const std::string& text, const std::string& name) { return renamed(text, name); });
  emscripten::function(
      "evaluatingFlow(spec, checkout)",
      +[](const std::string& spec, const std::string& checkout) { return evaluatingFlow(spec, checkout); });
  emscripten::function("checkModule(message)", checkModule);
  emscripten::function("evidenceProblem(message)", storedEvidenceProblem);
  emscripten::function("tamperingProblem(artifact, tests)", tamperingProblem);
  emscripten::function("agentsIn(text)", agentsAsJson);
  emscripten::function("withAgentsExposed(path, text, tests)", withAgentsExposed);
  emscripten::function("tracing(text)", tracing);
  emscripten::function("testedCalls(tests)", testedCallsAsJson);
  emscripten::class_<FlowHandle>("FlowHandle")
      .constructor<const std::string&>()
      .function("timeLimitMs", &FlowHandle::timeLimitMs)
      .function("advance", &FlowHandle::advance)
      .function("reply(message)", &FlowHandle::reply)
      .function("stop(isCancelled)", &FlowHandle::stop)
      .function("state", &FlowHandle::state);
}

}  // namespace myxo::lc
