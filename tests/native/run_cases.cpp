// run_cases.cpp: makes a GoogleTest test of each case in the files named on the command line.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "base/text.h"
#include "case_file.h"

namespace myxo::test {
namespace {

constexpr uint64_t kMemoryLimitsTried = 12;

std::string_view trimEnd(std::string_view text) { return text.substr(0, text.find_last_not_of(" \n") + 1); }

std::string codeOf(const Transcript& transcript) { return transcript.failure ? transcript.failure->code : "no error"; }

// Everything that a host can see of a run, but for its usage.
std::string visible(const Transcript& transcript) {
  std::string text = transcript.output + (transcript.failure ? toText(*transcript.failure) : transcript.value);
  for (const Entry& entry : transcript.audit) text += concat({"\n", entry.capability, ":", entry.outcome});
  for (const TestResult& test : transcript.tests) text += concat({"\n", test.name, test.failure ? " failed" : ""});
  return text;
}

void expectError(const ExpectedError& expected, const Failure& failure) {
  const bool matches = std::ranges::count(expected.kinds, failure.kind) > 0 &&
                       (expected.code.empty() || expected.code == failure.code) &&
                       (expected.line == 0 || expected.line == failure.position.line) &&
                       (expected.column == 0 || expected.column == failure.position.column) &&
                       (expected.file.empty() || expected.file == failure.file) &&
                       failure.text.find(expected.text) != std::string::npos;
  EXPECT_TRUE(matches) << "a different error: " << toText(failure);
}

void expectAudit(const std::vector<std::string>& expected, const std::vector<Entry>& audit) {
  std::vector<std::string> actual;
  for (const auto& [capability, outcome] : audit) {
    const bool isVague = actual.size() < expected.size() && expected[actual.size()].ends_with(":no");
    actual.push_back(concat({capability, ":", isVague && outcome != "ok" ? "no" : outcome}));
  }
  EXPECT_EQ(actual, expected);
}

void expectTests(const std::vector<std::string>& expected, const std::vector<TestResult>& tests) {
  std::vector<std::string> actual;
  for (const auto& [name, failure] : tests) {
    const std::string line = concat({name, ": ", failure ? toText(*failure) : "ok"});
    const bool matches = actual.size() < expected.size() && line.starts_with(expected[actual.size()]);
    actual.push_back(matches ? expected[actual.size()] : line);
  }
  EXPECT_EQ(actual, expected);
}

void expectOutcome(const Case& expected, const Transcript& transcript) {
  if (expected.error && transcript.failure) {
    expectError(*expected.error, *transcript.failure);
  } else {
    EXPECT_EQ(transcript.failure ? toText(*transcript.failure) : "no error", expected.error ? "an error" : "no error");
  }
  if (trimEnd(expected.output) != "*") {
    EXPECT_EQ(trimEnd(transcript.output), trimEnd(expected.output));
  }
  if (expected.value && !transcript.failure) {
    EXPECT_EQ(toWire(fromWire(transcript.value)), *expected.value);
  }
  if (expected.audit) expectAudit(*expected.audit, transcript.audit);
  expectTests(expected.tests, transcript.tests);
}

class CaseTest : public testing::Test {
 public:
  explicit CaseTest(Case scriptCase) : case_(std::move(scriptCase)) {}

 private:
  void TestBody() override {
    plain_ = runJob(case_.job);
    expectOutcome(case_, plain_);
    EXPECT_EQ(plain_.steps, case_.steps.value_or(plain_.steps));
    EXPECT_EQ(plain_.peakBytes, case_.peakBytes.value_or(plain_.peakBytes));
    // Where a deadline falls depends on the slices.
    if (HasFailure() || codeOf(plain_) == "timeout") return;

    checkInTinySlices();
    if (case_.isHeavy) return;
    checkCollectingAlways();
    if (plain_.failure && plain_.failure->kind == "limit") return;
    checkShowingGlobals();
    checkAtTheStepLimit();
    if (!case_.needsMemoization) checkShortOfMemory();
  }

  void checkInTinySlices() {
    SCOPED_TRACE("in tiny slices");
    Job job = case_.job;
    job.sliceSteps = case_.isHeavy ? 101 : 1;
    job.timeoutMs = kUnbounded;
    const Transcript sliced = runJob(job);
    EXPECT_EQ(visible(sliced), visible(plain_));
    EXPECT_EQ(sliced.steps, plain_.steps);
    EXPECT_EQ(sliced.peakBytes, plain_.peakBytes);
  }

  void checkCollectingAlways() {
    SCOPED_TRACE("with a collection at every allocation");
    Job job = case_.job;
    job.options.collectsAlways = true;
    expectOutcome(case_, runJob(job));
  }

  void checkShowingGlobals() {
    SCOPED_TRACE("with no global kept in a register");
    Job job = case_.job;
    job.options.showsGlobals = true;
    expectOutcome(case_, runJob(job));
  }

  void checkAtTheStepLimit() {
    SCOPED_TRACE("with just the steps that it takes, and with one fewer");
    Job job = case_.job;
    job.options.limits.steps = plain_.steps;
    EXPECT_EQ(visible(runJob(job)), visible(plain_));
    if (job.options.limits.steps-- == 0) return;
    EXPECT_EQ(codeOf(runJob(job)), "max-steps");
  }

  // Each limit fails a different allocation, and the sanitizers watch the way out.
  void checkShortOfMemory() {
    Job job = case_.job;
    for (uint64_t part = 1; part <= kMemoryLimitsTried && !HasFailure(); ++part) {
      job.options.limits.memory =
          plain_.peakBytes - plain_.peakBytes * part * part / (kMemoryLimitsTried * kMemoryLimitsTried);
      SCOPED_TRACE(concat({"with ", job.options.limits.memory, " bytes of memory"}));
      const Transcript squeezed = runJob(job);
      EXPECT_LE(squeezed.peakBytes, job.options.limits.memory);
      if (codeOf(squeezed) == "max-memory") continue;
      EXPECT_EQ(visible(squeezed), visible(plain_));
    }
  }

  Case case_;
  Transcript plain_;
};

// In a GoogleTest filter, `-` starts the names to leave out.
std::string filterable(std::string name) {
  std::ranges::replace(name, '-', '_');
  return name;
}

void registerCases(const std::string& path) {
  const std::string suite = filterable(std::filesystem::path(path).stem().string());
  for (const Case& scriptCase : readCases(path)) {
    testing::RegisterTest(suite.c_str(), filterable(scriptCase.name).c_str(), nullptr, nullptr, path.c_str(),
                          scriptCase.line, [=] { return new CaseTest(scriptCase); });
  }
}

}  // namespace
}  // namespace myxo::test

int main(int argc, char** argv) try {
  testing::InitGoogleTest(&argc, argv);
  if (argc < 2) throw std::invalid_argument("usage: myxo_cases [GoogleTest's flags] FILE...");
  for (int i = 1; i < argc; ++i) myxo::test::registerCases(argv[i]);
  return RUN_ALL_TESTS();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
