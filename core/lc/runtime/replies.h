// replies.h: turns a model's reply, which is hostile, into a file or a reason why it isn't one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace myxo::lc {

enum class Format : uint8_t { Source, Json };

// Trimmed, with LF line ends, and without leading thoughts or an "Answer:".
std::string cleaned(std::string_view reply);

struct Extracted {
  std::string content;
  std::string problem;  // If it is not empty, there is no content.
};

// Nothing is dug out of prose: the reply is the file, or one fenced block that is.
Extracted extractFile(std::string_view reply, Format format);

}  // namespace myxo::lc
