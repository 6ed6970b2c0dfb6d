#include "myxo/object/fault.h"

#include "base/text.h"

namespace myxo {

void raise(FaultKind kind, std::string_view code, std::string_view message, std::string_view hint) {
  throw Fault{.kind = kind, .code = code, .message = std::string(message), .hint = std::string(hint)};
}

void raiseTooDeep() {
  raise("data-too-deep", concat({"this data is nested more than ", kMaxDataDepth, " deep"}),
        "keep long sequences in one flat list, not in lists within lists");
}

}  // namespace myxo
