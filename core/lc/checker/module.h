// module.h: a contract and its flow, parsed and checked together.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "lc/syntax/ast.h"

namespace myxo::lc {

// A trusted check that the host can run.
struct Evaluator {
  std::string group;
  std::string id;
  std::string version;
  std::string testSuffix;  // Empty if it has no test file.
};

// Null if the gate's evaluator is not registered.
const Evaluator* evaluatorOf(const Contract& contract, const Gate& gate, std::span<const Evaluator> evaluators);

struct Module {
  struct File {
    Source source;
    std::vector<Diagnostic> diagnostics;
  };

  // `fileName` is what both files are called, without their endings, if that is known.
  Module(std::string specText, std::string flowText, const std::optional<std::string>& fileName,
         std::span<const Evaluator> evaluators);

  // Only then do the members after the files mean anything.
  [[nodiscard]] bool isValid() const;

  File specFile;
  File flowFile;
  Contract contract;
  Flow flow;
  double iterationLimit = 0;
  double timeLimitMs = 0;
};

}  // namespace myxo::lc
