#include "lc/runtime/evidence.h"

#include <array>
#include <set>

#include "base/json_text.h"
#include "base/sha256.h"
#include "base/text.h"

namespace myxo::lc {

std::string_view nameOf(Status status) {
  constexpr std::array<std::string_view, 3> kNames{"Pass", "Fail", "Unknown"};
  return kNames[static_cast<size_t>(status)];
}

Rank rankOf(const Evidence& evidence) {
  Rank rank;
  auto& [hardGates, shares, softGates] = rank;
  for (const GateResult& gate : evidence.gates) {
    if (gate.status == Status::Pass) {
      ++(gate.isHard ? hardGates : softGates);
    } else if (gate.isHard && gate.total > 0) {
      shares += std::min(1.0, static_cast<double>(gate.passed) / gate.total);
    }
  }
  return rank;
}

std::string hashOf(const Files& files) {
  return sha256(json::join(files, [](const auto& file) {
    return concat({"[", json::string(file.first), ",", json::string(file.second), "]"});
  }));
}

Binding bindingOf(const Contract& contract, const Sources& sources, const Files& files,
                  std::span<const Evaluator> evaluators) {
  std::set<std::string_view> versions;
  Files tests;
  bool usesTests = false;
  for (const Gate& gate : contract.gates) {
    const Evaluator* evaluator = evaluatorOf(contract, gate, evaluators);
    versions.insert(evaluator ? std::string_view(evaluator->version) : "unregistered");
    if (!evaluator || evaluator->testSuffix.empty()) continue;
    usesTests = true;
    if (const auto found = sources.tests.find(evaluator->testSuffix); found != sources.tests.end())
      tests.insert(*found);
  }
  Binding binding{hashOf(files), sha256(sources.spec), usesTests ? hashOf(tests) : ""};
  for (const std::string_view version : versions) addToList(binding.evaluatorVersion, version, "+");
  return binding;
}

Evidence conclude(const Contract& contract, const Files& files, Binding binding, std::vector<GateResult> gates) {
  std::string lacking;
  for (const Label& artifact : contract.artifacts) {
    const auto found = files.find(artifact.text);
    if (found != files.end() && !trim(found->second).empty()) continue;
    addToList(lacking, concat({artifact.text, found == files.end() ? " is missing" : " is empty"}), "; ");
  }
  gates.push_back({"artifacts", "artifacts", true, lacking.empty() ? Status::Pass : Status::Fail,
                   lacking.empty() ? "every declared file has content" : lacking});

  Evidence evidence{Status::Pass, std::move(binding), std::move(gates)};
  for (const GateResult& gate : evidence.gates) {
    if (gate.isHard && gate.status != Status::Pass && evidence.status != Status::Fail) evidence.status = gate.status;
  }
  return evidence;
}

std::string evidenceProblem(const Evidence& stored, const Sources& sources, const Files& files,
                            std::span<const Evaluator> evaluators) {
  if (stored.status != Status::Pass) return concat({"its evidence is ", nameOf(stored.status), ", not Pass"});
  const Module module(sources.spec, sources.flow, std::nullopt, evaluators);
  if (!module.isValid()) return "its stored sources have errors";
  const Binding now = bindingOf(module.contract, sources, files, evaluators);
  if (now.candidateHash != stored.binding.candidateHash) return "its files are not the ones that were evaluated";
  if (now.specHash != stored.binding.specHash) return "its contract is not the one that was evaluated";
  if (now.evaluatorVersion != stored.binding.evaluatorVersion) {
    return concat({"it was evaluated by ", quote(stored.binding.evaluatorVersion), ", but the evaluators are now ",
                   quote(now.evaluatorVersion)});
  }
  return now == stored.binding ? "" : "its tests are not the ones that it passed";
}

}  // namespace myxo::lc
