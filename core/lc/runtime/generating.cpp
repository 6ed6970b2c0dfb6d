#include "lc/runtime/generating.h"

#include <cmath>

#include "base/text.h"
#include "base/utf8.h"

namespace myxo::lc {
namespace {

constexpr size_t kLongestInstruction = 6000;
constexpr double kMostTries = 32;

}  // namespace

uint32_t triesOf(const Call& call) {
  const double tries = call.named.contains("tries") ? call.named.at("tries").number : 1;
  if (tries < 1 || tries > kMostTries || tries != std::floor(tries))
    throw Blocked{concat({"`tries` must be a whole number from 1 to ", kMostTries})};
  return static_cast<uint32_t>(tries);
}

std::string instructionOf(const Call& call) {
  std::string instruction = call.textOr("instruction", "");
  if (utf8::length(instruction) > kLongestInstruction)
    throw Blocked{concat({"the instruction is over ", kLongestInstruction, " characters"})};
  return instruction;
}

Extracted codeIn(const Reply& generated, Format format) {
  if (generated.error) return {.problem = concat({"the model failed: ", utf8::prefix(*generated.error, 500)})};
  if (generated.isTruncated && generated.answer.isAfterReasoning) {
    return {.problem = "reasoning used up the reply's tokens; think briefly, then give the file"};
  }
  if (generated.isTruncated)
    return {.problem = "the reply hit the token limit or kept repeating; write a shorter file"};
  return extractFile(generated.answer, format);
}

std::string problemWithFile(const Reply& fitted) {
  if (fitted.error) return *fitted.error;
  return fitted.text && fitted.text->size() <= kLargestFile ? "" : "the file was over 128 KiB";
}

}  // namespace myxo::lc
