// evidence.h: a candidate, what the gates said of it, and the hashes that tie the two together.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "lc/checker/module.h"

namespace myxo::lc {

inline constexpr size_t kLargestFile = 128 << 10;

// Content by path. An absent file has no entry.
using Files = std::map<std::string, std::string, std::less<>>;

// A module's own files, as they were when its run began.
struct Sources {
  std::string spec;
  std::string flow;
  Files tests;  // By ending.
};

enum class Status : uint8_t { Pass, Fail, Unknown };
std::string_view nameOf(Status status);

struct GateResult {
  std::string name;
  std::string evaluator;
  bool isHard = true;
  Status status = Status::Unknown;
  std::string message;
  uint32_t passed = 0;  // Of its tests, if it counts them.
  uint32_t total = 0;

  bool operator==(const GateResult&) const = default;
};

// Everything that a verdict depends on. If any of it changes, the evidence is worthless.
struct Binding {
  std::string candidateHash;
  std::string specHash;
  std::string testsHash;  // Empty if the contract's evaluators have no test files.
  std::string evaluatorVersion;

  bool operator==(const Binding&) const = default;
};

struct Evidence {
  Status status = Status::Unknown;
  Binding binding;
  std::vector<GateResult> gates;
};

// Higher is better: the hard gates passed, then the shares of their tests, then the soft gates.
using Rank = std::tuple<uint32_t, double, uint32_t>;
Rank rankOf(const Evidence& evidence);

std::string hashOf(const Files& files);
Binding bindingOf(const Contract& contract, const Sources& sources, const Files& files,
                  std::span<const Evaluator> evaluators);

// Adds the implicit `artifacts` gate, and draws the conclusion.
Evidence conclude(const Contract& contract, const Files& files, Binding binding, std::vector<GateResult> gates);

// Why stored evidence doesn't allow these files to be applied now, or nothing.
std::string evidenceProblem(const Evidence& stored, const Sources& sources, const Files& files,
                            std::span<const Evaluator> evaluators);

}  // namespace myxo::lc
