// case_file.h: reads a `.cases` file, whose format is in tests/scripts/README.md. tests/api/cases.mjs is its twin.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "host/host.h"

namespace myxo::test {

// An empty or zero member accepts anything.
struct ExpectedError {
  std::vector<std::string> kinds;
  std::string code;
  uint64_t line = 0;
  uint64_t column = 0;
  std::string file;
  std::string text;
};

struct Case {
  std::string name;
  int line = 0;  // Of its title.
  Job job;
  bool isHeavy = false;
  bool needsMemoization = false;

  std::string output;
  std::optional<ExpectedError> error;
  std::optional<std::string> value;  // In wire format.
  std::optional<std::vector<std::string>> audit;
  std::vector<std::string> tests;
  std::optional<uint64_t> steps;
  std::optional<uint64_t> peakBytes;
};

// Throws on anything that it doesn't know, so that a misspelt expectation can't pass unseen.
std::vector<Case> readCases(const std::string& path);

}  // namespace myxo::test
