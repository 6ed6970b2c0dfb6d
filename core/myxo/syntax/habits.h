// habits.h: what people and models write out of habit from other languages, and the Myxo form of each.
// These words stay valid names. A hint is shown only once something has gone wrong.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/spelling.h"

namespace myxo {

// The Myxo form of a word such as `if` or `null`, or nothing.
std::string_view hintForForeignWord(std::string_view word);

// For a name that means nothing: its Myxo form, or the nearest of the keywords and the names that `offer` shows.
std::string hintForUnknownName(std::string_view name, const std::function<void(NearMiss&)>& offer);

// For a key such as `length` or `push` that was looked up in a list or a string.
std::string hintForMember(std::string_view key);

// The size of the mark such as `&&` or `++` that `text` starts with, or 0.
size_t foreignMarkSize(std::string_view text);

// What to write instead of the characters that `text` starts with, which are not Myxo.
std::string hintForStray(std::string_view text);

}  // namespace myxo
