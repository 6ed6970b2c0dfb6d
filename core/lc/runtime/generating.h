// generating.h: what `revise` and `define` read alike, from their arguments and from the host's replies.
#pragma once

#include <cstdint>
#include <string>

#include "lc/runtime/interpreter.h"
#include "lc/runtime/messages.h"

namespace myxo::lc {

// Both throw Blocked if the argument is past its limit.
uint32_t triesOf(const Call& call);
std::string instructionOf(const Call& call);

// From the reply to a Generate.
Extracted codeIn(const Reply& generated, Format format);
// From the reply to a FitReply or a PlaceFunction. Empty if the file can be used.
std::string problemWithFile(const Reply& fitted);

}  // namespace myxo::lc
