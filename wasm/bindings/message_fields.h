// message_fields.h: what the code that is generated from tools/messages/table.mjs reads and writes with.
#pragma once

#include <algorithm>
#include <limits>
#include <string>

#include "base/bytes.h"
#include "myxo/vm/options.h"

namespace myxo::messages {

using Writer = ByteWriter<std::string>;

template <typename Count>
void readCount(ByteReader& input, Count& count) {
  constexpr uint64_t kMost = std::min<uint64_t>(std::numeric_limits<Count>::max(), kNoLimit);
  count = static_cast<Count>(std::min(input.f64(), static_cast<double>(kMost)));
}

}  // namespace myxo::messages
