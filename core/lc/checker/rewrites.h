// rewrites.h: LC source that is made from other LC source.
#pragma once

#include <string>
#include <string_view>

namespace myxo::lc {

// A contract or a flow, with `name` for the name that it declares, wherever that is meant.
std::string renamed(std::string text, std::string_view name);

// A flow that only evaluates the contract's files in `checkout`, and accepts them if they pass.
std::string evaluatingFlow(std::string specText, std::string_view checkout);

}  // namespace myxo::lc
