// code_slots.h: which program has each of the places that the package adds to the engine's table of functions.
// Their number is fixed, so the compiled code that is alive is bounded however many scripts a host keeps.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "myxo/bytecode/compiled_code.h"

namespace myxo {

class CodeSlots {
 public:
  static constexpr uint32_t kCount = 128;

  // Gives `code` a slot, counted from the table's place `first`. With none free, another program starts cold again.
  uint32_t assign(CompiledCode& code, uint32_t first) {
    auto slot = static_cast<uint32_t>(std::ranges::find(holders_, nullptr) - holders_.begin());
    if (slot == kCount) *holders_[slot = nextEvicted_++ % kCount] = {};
    std::erase(freed_, slot);
    holders_[slot] = &code;
    code.enter = std::bit_cast<CompiledCode::Entry>(uintptr_t{first + slot});
    code.lease = {nullptr, [this, slot](void*) {
                    holders_[slot] = nullptr;
                    freed_.push_back(slot);
                  }};
    return slot;
  }

  // A slot whose code the package can let go of, or -1.
  int32_t takeFreed() {
    if (freed_.empty()) return -1;
    const auto slot = static_cast<int32_t>(freed_.back());
    freed_.pop_back();
    return slot;
  }

 private:
  std::array<CompiledCode*, kCount> holders_{};
  std::vector<uint32_t> freed_;
  uint32_t nextEvicted_ = 0;
};

}  // namespace myxo
