#include "lc/checker/module.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "base/text.h"
#include "lc/checker/flow_types.h"
#include "lc/checker/paths.h"
#include "lc/syntax/parser.h"

namespace myxo::lc {
namespace {

using Kind = Node::Kind;

constexpr double kMostIterations = 32;
constexpr double kLongestMs = 120 * 60'000;
constexpr size_t kMostArtifacts = 12;
constexpr std::array<std::string_view, 4> kLanguages{"JavaScript", "Javascript", "JS", "Myxo"};

constexpr std::string_view kLimitForm = "write `limit iterations 6, time 15m;` once, at the flow's top level";
constexpr std::string_view kPolicyForm = R"(write `policy = "local-files-v1";` once, at the flow's top level)";
constexpr std::string_view kGroupForm = R"(write `evaluate "js-v1" { hard works = Pass("js-tests-v1"); }`)";

void report(Module::File& file, std::string_view code, Span span, std::string message, std::string_view hint,
            Severity severity = Severity::Error) {
  if (file.diagnostics.size() < kMostDiagnostics)
    file.diagnostics.push_back({code, span, std::move(message), std::string(hint), severity});
}

void checkName(Module::File& file, const Label& name, const std::optional<std::string>& fileName) {
  if (const std::string problem = moduleNameProblem(name.text); !problem.empty()) {
    report(file, "MODULE_NAME", name.span, concat({quote(name.text), " can't name a module"}), problem);
  } else if (fileName && name.text != *fileName) {
    report(file, "MODULE_NAME", name.span,
           concat({"the module is ", quote(name.text), ", but its file is named ", quote(*fileName)}),
           "give the module and both files one name");
  }
}

void checkArtifactPaths(Module::File& file, const Contract& contract) {
  std::set<std::string> files;
  std::set<std::string> folders;
  for (const auto& [path, span] : contract.artifacts) {
    if (const std::string problem = pathProblem(path); !problem.empty()) {
      report(file, "SPEC_ARTIFACT_PATH", span, concat({quote(path), " is not an allowed path"}), problem);
      continue;
    }
    const std::string key = folded(path);
    bool collides = !files.insert(key).second || folders.contains(key);
    for (size_t slash = key.find('/'); slash != std::string::npos; slash = key.find('/', slash + 1)) {
      collides = files.contains(*folders.insert(key.substr(0, slash)).first) || collides;
    }
    if (collides) {
      report(file, "SPEC_DUPLICATE_ARTIFACT", span, concat({quote(path), " collides with an earlier file"}),
             "paths must differ by more than case, and a file can't also be a folder");
    }
  }
}

void checkGates(Module::File& file, const Contract& contract) {
  const Label group = contract.group.value_or(Label{"", contract.name.span});
  if (trim(group.text).empty())
    report(file, "SPEC_EVALUATOR", group.span, "the contract names no acceptance group", kGroupForm);
  if (std::ranges::none_of(contract.gates, &Gate::isHard)) {
    report(file, "SPEC_HARD_GATE", group.span, "the contract has no hard gate, so nothing could fail it", kGroupForm);
  }
  std::set<std::string_view> names{"artifacts"};
  for (const auto& [name, evaluator, isHard] : contract.gates) {
    if (!names.insert(name.text).second) {
      report(file, "SPEC_DUPLICATE_GATE", name.span, concat({"there is already a gate ", quote(name.text)}),
             "give each its own name; `artifacts` is built in");
    }
    if (trim(evaluator.text).empty())
      report(file, "SPEC_EVALUATOR_ID", evaluator.span, "this gate names no evaluator", kGroupForm);
  }
}

void checkContract(Module::File& file, const Contract& contract) {
  if (trim(contract.version.text).empty())
    report(file, "SPEC_VERSION", contract.version.span, "the version is empty", R"(write `version "1"`)");
  for (const auto& [name, span] : contract.unsupported) {
    report(file, "SPEC_UNSUPPORTED_SECTION", span, concat({quote(name), " is not supported"}),
           "a contract has `target`, `description`, `artifacts`, and `evaluate` with its gates");
  }
  for (const Node& target : contract.targets) {
    if (target.label.text == "language" && std::ranges::count(kLanguages, target.text) > 0) continue;
    report(file, "SPEC_UNSUPPORTED_TARGET", target.label.span.through(target.span), "this target is not supported",
           "write `language = JavaScript;` or `language = Myxo;`");
  }
  checkArtifactPaths(file, contract);
  checkGates(file, contract);
}

void checkNestedDeclarations(Module::File& file, const Node& statement) {
  for (const Node& inner : statement.children) {
    if (inner.kind == Kind::Limit)
      report(file, "FLOW_LIMIT_SCOPE", inner.span, "`limit` stands inside a block", kLimitForm);
    if (inner.kind == Kind::Policy)
      report(file, "FLOW_POLICY", inner.span, "`policy` stands inside a block", kPolicyForm);
    checkNestedDeclarations(file, inner);
  }
}

// Returns where the budgets are declared.
Span checkDeclarations(Module& module) {
  Module::File& file = module.flowFile;
  std::optional<Span> limit;
  bool hasPolicy = false;
  for (const Node& statement : module.flow.body.children) {
    checkNestedDeclarations(file, statement);
    if (statement.kind == Kind::Policy) {
      const Node& value = statement.children[0];
      if (std::exchange(hasPolicy, true))
        report(file, "FLOW_POLICY", statement.span, "there is already a policy", kPolicyForm);
      if (value.type != Type::String || value.text != "local-files-v1")
        report(file, "FLOW_POLICY", value.span, "there is no such policy", kPolicyForm);
    }
    if (statement.kind != Kind::Limit) continue;
    if (std::exchange(limit, statement.span))
      report(file, "FLOW_DUPLICATE_LIMIT", statement.span, "there is already a `limit`", kLimitForm);
    for (const Node& budget : statement.children) {
      if (budget.label.text == "iterations") module.iterationLimit = budget.number;
      if (budget.label.text == "time") module.timeLimitMs = budget.number;
    }
  }
  const Span span = limit.value_or(module.flow.name.span);
  if (!hasPolicy) report(file, "FLOW_POLICY", module.flow.name.span, "the flow declares no policy", kPolicyForm);
  if (module.iterationLimit < 1 || module.iterationLimit != std::floor(module.iterationLimit)) {
    report(file, "FLOW_ITERATION_LIMIT", span, "the flow needs a whole number of `iterations`, 1 or more", kLimitForm);
  }
  if (module.timeLimitMs == 0) report(file, "FLOW_TIME_LIMIT", span, "the flow needs a `time` above 0", kLimitForm);
  return span;
}

void checkHeader(Module::File& file, const Flow& flow, const Contract& contract) {
  if (flow.name.text != contract.name.text) {
    report(file, "FLOW_MODULE", flow.name.span,
           concat({"the flow implements ", quote(flow.name.text), ", but the contract is ", quote(contract.name.text)}),
           "give both one name");
  }
  if (contract.group && flow.group.text != contract.group->text) {
    report(file, "FLOW_EVALUATOR", flow.group.span,
           concat({"the flow uses ", quote(flow.group.text), ", but the contract's group is ",
                   quote(contract.group->text)}),
           "name the same group in both");
  }
}

// What this application can run, as opposed to what the language allows.
void checkLimits(Module& module, Span budgets, std::span<const Evaluator> evaluators) {
  const Contract& contract = module.contract;
  if (module.iterationLimit > kMostIterations || module.timeLimitMs > kLongestMs) {
    report(module.flowFile, "FLOW_LIMIT_RANGE", budgets, "this budget is too large",
           "the most is `iterations 32, time 120m`");
  }
  if (contract.artifacts.empty() || contract.artifacts.size() > kMostArtifacts) {
    report(module.specFile, "SPEC_ARTIFACT_LIMIT",
           contract.artifacts.empty() ? contract.name.span : contract.artifacts.back().span,
           concat({"the contract declares ", countOf(contract.artifacts.size(), "file")}),
           R"(declare 1 to 12, as `artifacts { file "name.js"; }`)");
  }
  for (const Label& artifact : contract.artifacts) {
    constexpr std::array<std::string_view, 6> kEndings{".js", ".myx", ".html", ".css", ".txt", ".md"};
    if (std::ranges::any_of(kEndings, [&](std::string_view ending) { return artifact.text.ends_with(ending); }))
      continue;
    report(module.specFile, "SPEC_ARTIFACT_TYPE", artifact.span,
           concat({quote(artifact.text), " is of a kind that can't be generated"}),
           "a file ends in .js, .myx, .html, .css, .txt or .md, in lowercase");
  }
  std::string known;
  for (const Evaluator& each : evaluators) addToList(known, concat({each.id, " in ", each.group}));
  for (const Gate& gate : contract.gates) {
    if (evaluatorOf(contract, gate, evaluators)) continue;
    report(module.specFile, "SPEC_EVALUATOR_UNREGISTERED", gate.evaluator.span,
           concat({quote(gate.evaluator.text), " is not registered in this group, so its gate will be Unknown"}),
           concat({"the evaluators are ", known}), Severity::Warning);
  }
}

}  // namespace

const Evaluator* evaluatorOf(const Contract& contract, const Gate& gate, std::span<const Evaluator> evaluators) {
  for (const Evaluator& each : evaluators) {
    if (contract.group && each.group == contract.group->text && each.id == gate.evaluator.text) return &each;
  }
  return nullptr;
}

Module::Module(std::string specText, std::string flowText, const std::optional<std::string>& fileName,
               std::span<const Evaluator> evaluators)
    : specFile{Source(std::move(specText))}, flowFile{Source(std::move(flowText))} {
  std::optional<Contract> parsedContract = parseContract(specFile.source, specFile.diagnostics);
  std::optional<Flow> parsedFlow = parseFlow(flowFile.source, flowFile.diagnostics);
  if (parsedContract) {
    contract = std::move(*parsedContract);
    checkName(specFile, contract.name, fileName);
    checkContract(specFile, contract);
  }
  if (!parsedFlow) return;
  flow = std::move(*parsedFlow);
  checkName(flowFile, flow.name, fileName);
  if (parsedContract) checkHeader(flowFile, flow, contract);
  const Span budgets = checkDeclarations(*this);
  checkStatements(flow, flowFile.diagnostics);
  if (isValid()) checkLimits(*this, budgets, evaluators);
}

bool Module::isValid() const { return !hasErrors(specFile.diagnostics) && !hasErrors(flowFile.diagnostics); }

}  // namespace myxo::lc
