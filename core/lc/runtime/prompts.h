// prompts.h: what a model is asked. A prompt always fits the model's context; what must go is cut in a fixed order,
// feedback last, and every cut is marked.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "lc/checker/signatures.h"
#include "lc/runtime/replies.h"
#include "lc/runtime/values.h"

namespace myxo::lc {

struct Prompt {
  std::string system;
  std::string user;
  uint32_t maxTokens = 0;
  double temperature = 0;
  bool wantsJson = false;  // An object with only the string `content`.
  std::string grammar;     // GBNF, for a model that takes one.
};

struct Revision {
  std::string file;
  Format format = Format::Json;
  std::string instruction;
  std::vector<Value> advice;  // The third and fourth arguments, less the gates' failures.
  std::string myxoGuide;      // Teaches the language, for a file that `isMyxo`.
  uint32_t tries = 1;
  std::string failure;   // The one that it is to mend.
  std::string part;      // The one function or element to write anew, if not the whole file.
  bool isStuck = false;  // The last revision of this file did no good.
};

// For every try but the first, which would otherwise be much the same.
inline constexpr double kRetryTemperature = 0.8;

inline bool isMyxo(std::string_view file) { return file.ends_with(".myx"); }

// All throw Blocked if not even the parts that can't be cut fit in `contextSize` tokens.
Prompt revisionPrompt(const Contract& contract, const Files& files, const Revision& revision, uint32_t iteration,
                      double contextSize);
// `heading` is a JavaScript function's name and parameters. With no instruction, the contract's description stands in.
Prompt functionPrompt(const Contract& contract, std::string_view heading, std::string_view instruction,
                      double contextSize);
Prompt advicePrompt(const Contract& contract, const Files& files, Action action, std::span<const Value> arguments,
                    double contextSize);

}  // namespace myxo::lc
