// respell.h: turns the words and marks that people and models bring from other languages into Myxo's, token by token.
// Strings, keys, and names that the text or its host defines stay as they are.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace myxo {

// Any text will do, and Myxo comes back unchanged. The result may not parse.
std::string respell(std::string_view text, std::span<const std::string> hostNames = {});

}  // namespace myxo
