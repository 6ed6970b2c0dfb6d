// edition.h: the two editions of Myxo. They differ by a few switches in the parser, the compiler and the fence.
#pragma once

#include <cstdint>

namespace myxo {

enum class Edition : uint8_t { Myxo15, Myxo20 };

}  // namespace myxo
