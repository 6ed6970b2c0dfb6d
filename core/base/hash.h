// hash.h: hashing for tables. It is the same on every platform and has no secret, so a table must bound its own
// collisions.
#pragma once

#include <cstdint>
#include <string_view>

namespace myxo {

constexpr uint64_t mixHash(uint64_t state, uint64_t word) {
  state = (state ^ word ^ (word >> 32)) * 0x9E3779B97F4A7C15;
  return state ^ (state >> 29);
}

constexpr uint32_t finishHash(uint64_t state) { return static_cast<uint32_t>(state * 0xD6E8FEB86659FD93 >> 32); }

// SplitMix64: the next of a sequence of random bits. It is small, the same everywhere, and not for secrets.
constexpr uint64_t splitMix(uint64_t& state) {
  uint64_t bits = state += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

// Never 0, which a string uses to say that it has not been hashed yet.
constexpr uint32_t hashBytes(std::string_view bytes) {
  uint64_t state = mixHash(1, bytes.size());
  uint64_t word = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    word = word << 8 | static_cast<uint8_t>(bytes[i]);
    if (i % 8 == 7) state = mixHash(state, word);
  }
  return finishHash(mixHash(state, word)) | 0x80000000;
}

}  // namespace myxo
