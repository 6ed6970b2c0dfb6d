// key_hash.h: the hash of a mesh's key.
//
// A number used as a key stands for its text. The text of a small whole number has a hash that no other text has, and
// that follows from the number, so looking one up needs no text at all.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/hash.h"

namespace myxo {

inline constexpr uint32_t kWholeKeyDigits = 9;
inline constexpr uint32_t kWholeKeyCount = 1'000'000'000;

// Each step maps 30 bits one to one. The top bit stays clear, which `hashBytes` always sets.
constexpr uint32_t hashOfWholeKey(uint32_t number) {
  constexpr uint32_t kMask = (1U << 30) - 1;
  static_assert(kWholeKeyCount <= kMask);
  uint32_t bits = number * 0x2C1B3C6D & kMask;
  bits = (bits ^ bits >> 15) * 0x297A2D39 & kMask;
  return (bits ^ bits >> 15) | 1U << 30;
}

// Never 0.
constexpr uint32_t hashOfKey(std::string_view text) {
  if (text.empty() || text.size() > kWholeKeyDigits || (text.size() > 1 && text[0] == '0')) return hashBytes(text);
  uint32_t number = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9') return hashBytes(text);
    number = number * 10 + (digit - '0');
  }
  return hashOfWholeKey(number);
}

}  // namespace myxo
