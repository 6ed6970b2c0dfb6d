// sha256.h: SHA-256, as FIPS 180-4 has it. The core has its own so that evidence never rests on its host's word.
#pragma once

#include <string>
#include <string_view>

namespace myxo {

// In lowercase hexadecimal.
std::string sha256(std::string_view bytes);

}  // namespace myxo
