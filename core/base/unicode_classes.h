// unicode_classes.h: Unicode's classes of characters, as Python's strings ask for them.
#pragma once

#include <cstdint>

namespace myxo {

enum class CharacterClass : uint8_t {
  Letter = 1,
  Decimal = 2,
  Digit = 4,
  Numeric = 8,
  Lower = 16,
  Upper = 32,
  Printable = 64,
  Space = 128
};

bool isIn(char32_t codePoint, CharacterClass wanted);

}  // namespace myxo
