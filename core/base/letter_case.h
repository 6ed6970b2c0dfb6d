// letter_case.h: Unicode's full case mappings, in no particular language.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace myxo {

enum class LetterCase : uint8_t { Upper, Lower };

// Appends the code point of `text` at `offset` in the given case, and moves `offset` past it.
void appendInCase(std::string& out, std::string_view text, size_t& offset, LetterCase wanted);

}  // namespace myxo
