// targets.h: what the fuzzer drives. An input is valid UTF-8, as a host's text always is by the time it reaches the
// core. Whatever else a target needs to choose, such as limits, it leaves to dice that the input seeds.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "base/utf8.h"
#include "dice.h"

namespace myxo::fuzz {

void fuzzParser(std::string_view input, Dice& dice);
void fuzzFormat(std::string_view input, Dice& dice);
void fuzzJson(std::string_view input, Dice& dice);
void fuzzDate(std::string_view input, Dice& dice);
void fuzzCents(std::string_view input, Dice& dice);
void fuzzCsv(std::string_view input, Dice& dice);
void fuzzRegex(std::string_view input, Dice& dice);
void fuzzPython(std::string_view input, Dice& dice);
void fuzzVm(std::string_view input, Dice& dice);
void fuzzReplay(std::string_view input, Dice& dice);
void fuzzLc(std::string_view input, Dice& dice);

// A broken promise counts as a crash.
inline void require(bool holds, std::string_view promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken promise: %.*s\n", static_cast<int>(promise.size()), promise.data());
  std::abort();
}

inline void requireText(std::string_view text) {
  require(utf8::firstInvalid(text) == std::string_view::npos, "what leaves the core is UTF-8");
}

// An input of several files has a form feed between each two.
inline std::vector<std::string> filesOf(std::string_view input) {
  std::vector<std::string> files(1);
  for (const char c : input) {
    if (c == '\f') {
      files.emplace_back();
    } else {
      files.back() += c;
    }
  }
  return files;
}

}  // namespace myxo::fuzz
