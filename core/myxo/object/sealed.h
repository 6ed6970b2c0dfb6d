// sealed.h: a call's result that a script can hold and pass to a capability, but not look into.
//
// The host keeps its labels, by the call that gave it. So whatever opens one, or sends it, must tell the host that
// call.
#pragma once

#include <cstdint>
#include <vector>

#include "myxo/object/fault.h"
#include "myxo/object/objects.h"

namespace myxo {

struct Sealed : Object {
  static constexpr ObjectKind kKind = ObjectKind::Sealed;
  static constexpr uint32_t kBytes = 24;

  uint32_t seq = 0;
  Value data;  // No script ever holds this itself, so it never changes.
};

// The `seq` of each sealed value in some data.
using Seals = std::vector<uint32_t>;

inline bool isSealed(Value value) { return value.isHandle() && value.as<Object>()->kind == ObjectKind::Sealed; }

inline constexpr std::string_view kSealedHint =
    "pass it whole to a capability, or open it with `reveal(value)`, which gives the run its labels";

// For where any other value has an answer, which for this one would be a wrong answer.
inline void refuseIfSealed(Value value) {
  if (isSealed(value)) raise("sealed", "a sealed value can't be printed, tested or compared", kSealedHint);
}

inline bool testTruth(Value value) { return refuseIfSealed(value), isTruthy(value); }

}  // namespace myxo
