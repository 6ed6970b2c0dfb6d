// jit_request.h: what the engine tells the emitter, which is another binary with a memory of its own.
// Every address is in the engine's memory. To the host, a request is only bytes to carry.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "myxo/vm/interpreter.h"

namespace myxo {

// The engine's functions that compiled code may call: some of shortcuts.h, `runInstruction`, and `kSlowRunners`.
enum class Helper : uint8_t { SameBytes, Entry, DictEntry, RunInstruction };
inline constexpr size_t kFirstRunner = static_cast<size_t>(Helper::RunInstruction);
inline constexpr size_t kHelperCount = kFirstRunner + 1 + kCommonSlowOps.size();

constexpr Helper helperFor(Op op) {
  const auto place = static_cast<size_t>(std::ranges::find(kCommonSlowOps, op) - kCommonSlowOps.begin());
  return place == kCommonSlowOps.size() ? Helper::RunInstruction : static_cast<Helper>(kFirstRunner + 1 + place);
}

struct JitRequest {
  // What a prototype takes in a module even when it is left to the interpreter.
  static constexpr uint32_t kBytesPerUnit = 40;

  struct Unit {
    uint32_t prototype = 0;
    uint32_t plainArity = 0;  // This and the next are its Function's.
    uint32_t registerCount = 0;
    uint32_t address = 0;
    std::string_view code;  // Its instructions. It is empty for one that is too long to offer.
  };

  uint32_t mostBytes = 0;
  uint32_t prototypes = 0;
  uint32_t asciiStrings = 0;
  std::array<uint32_t, kHelperCount> helpers{};  // Their places in the engine's table of functions.
  std::vector<Unit> units;                       // One for each prototype, the most wanted first.
};

std::string encode(const JitRequest& request);
JitRequest decodeJitRequest(std::string_view bytes);

}  // namespace myxo
