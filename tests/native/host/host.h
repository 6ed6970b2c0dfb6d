// host.h: runs a script to its end, with the natives that tests/scripts/README.md lists.
//
// Its clock is make-believe, so nothing waits and every run repeats exactly: a millisecond passes for each slice
// that is used up, and as many as `slow` is asked for. Tasks run on threads, and report in the order that they began.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/data.h"
#include "myxo/host/run.h"

namespace myxo::test {

// The test natives, on their own terms.
std::vector<Capability> testCapabilities();

struct Job {
  std::string source;
  const Language* language = nullptr;
  std::map<std::string, std::string> modules;  // Source, by path.
  RunOptions options{.capabilities = testCapabilities(), .canLoadModules = true};
  double timeoutMs = kUnbounded;
  uint32_t sliceSteps = 25'000;
  std::shared_ptr<Script> script;  // If set, it runs in place of `source`, and so is compiled only once.
  std::function<Status(Run&, uint32_t steps)> advance = &Run::advance;
};

// A ScriptError that outlives its run.
struct Failure {
  std::string kind;
  std::string code;
  std::string text;  // The message, a space, and the hint.
  std::string file;  // Empty for the main script.
  Position position;
};

struct Entry {
  std::string capability;
  std::string outcome;  // "ok", "refused", "failed" or "unknown".
};

struct TestResult {
  std::string name;
  std::optional<Failure> failure;
};

struct Transcript {
  std::string output;
  std::string value;  // In wire format.
  std::optional<Failure> failure;
  std::vector<Entry> audit;
  std::vector<TestResult> tests;
  uint64_t steps = 0;
  uint64_t peakBytes = 0;
};

Transcript runJob(const Job& job);

// "fence over-max line 3 column 1 in lib.myx: the text".
std::string toText(const Failure& failure);

// Reads with the engine's `from_json`, which spares the tests a JSON library. Throws if `json` is not JSON.
Data parseJson(std::string_view json);

}  // namespace myxo::test
