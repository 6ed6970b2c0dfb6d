// main.cpp: libFuzzer's entry points. One binary holds every target, and `--target=NAME` picks one. Half of the
// mutations are libFuzzer's own, and half follow the target's grammar.
#include <array>
#include <memory>
#include <span>

#include "grammar.h"
#include "targets.h"

namespace myxo::fuzz {
namespace {

struct Target {
  std::string_view name;
  std::string_view grammar;
  void (*fuzz)(std::string_view input, Dice& dice);
};

constexpr std::array kTargets{
    Target{"parser", "myxo", fuzzParser}, Target{"format", "myxo", fuzzFormat},   Target{"vm", "myxo", fuzzVm},
    Target{"replay", "myxo", fuzzReplay}, Target{"python", "python", fuzzPython}, Target{"json", "json", fuzzJson},
    Target{"lc", "lc", fuzzLc},           Target{"date", "library", fuzzDate},    Target{"cents", "library", fuzzCents},
    Target{"csv", "library", fuzzCsv},    Target{"regex", "library", fuzzRegex},
};

const Target* target = nullptr;
std::unique_ptr<Grammar> grammar;

void choose(std::span<char*> arguments) {
  for (const Target& each : kTargets) {
    if (std::ranges::count(arguments, concat({"--target=", each.name})) > 0) target = &each;
  }
  require(target != nullptr, "`--target=NAME` names a target");
  grammar = std::make_unique<Grammar>(concat({MYXO_GRAMMARS_FOLDER "/", target->grammar, ".txt"}));
}

std::string asUtf8(std::string text) {
  for (size_t start = 0, bad = 0;
       (bad = utf8::firstInvalid(std::string_view(text).substr(start))) != std::string::npos;) {
    text[start += bad] = '?';
  }
  return text;
}

}  // namespace

extern "C" {

size_t LLVMFuzzerMutate(char* data, size_t size, size_t maxSize);

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  choose({*arguments, static_cast<size_t>(*count)});
  return 0;
}

size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t maxSize, unsigned seed) {
  Dice dice(seed);
  if (dice.oneIn(2)) return LLVMFuzzerMutate(data, size, maxSize);
  const std::string text = grammar->mutate({data, size}, dice);
  return text.size() <= maxSize ? text.copy(data, maxSize) : LLVMFuzzerMutate(data, size, maxSize);
}

int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::string input = asUtf8({data, size});
  Dice dice(hashBytes(input));
  target->fuzz(input, dice);
  return 0;
}
}

}  // namespace myxo::fuzz
