#include "base/unicode_classes.h"

#include <algorithm>
#include <array>

namespace myxo {
namespace {

#include "base/unicode_class_table.inc"

}  // namespace

bool isIn(char32_t codePoint, CharacterClass wanted) {
  const uint32_t run = std::ranges::upper_bound(kClassRuns, codePoint << 8 | 0xFF)[-1];
  return (run & static_cast<uint8_t>(wanted)) != 0;
}

}  // namespace myxo
