// jit_request.h: what the engine tells the emitter, which is another binary with a memory of its own.
// Every address is in the engine's memory. To the host, a request is only bytes to carry.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace myxo {

// The engine's functions that compiled code may call. All but the first are pure: see shortcuts.h.
enum class Helper : uint8_t { RunInstruction, Equality, Order, Entry, DictEntry };
inline constexpr size_t kHelperCount = 5;

struct JitRequest {
  struct Unit {
    uint32_t prototype = 0;
    uint32_t parameterCount = 0;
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
