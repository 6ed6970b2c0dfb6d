// dice.h: random choices that one seed repeats on any platform, so that a saved input fails the same way again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>

#include "base/hash.h"

namespace myxo::fuzz {

class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) {}

  uint32_t below(size_t count) { return static_cast<uint32_t>(splitMix(state_) % count); }
  bool oneIn(size_t count) { return below(count) == 0; }

  template <typename Items>
  const auto& among(const Items& items) {
    return items[below(std::size(items))];
  }
  template <typename Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }

 private:
  uint64_t state_;
};

}  // namespace myxo::fuzz
