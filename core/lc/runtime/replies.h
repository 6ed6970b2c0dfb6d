// replies.h: turns a model's reply, which is hostile, into a file or a reason why it isn't one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace myxo::lc {

enum class Format : uint8_t { Source, Json };

// A reply as the host's Markdown reader found it.
struct Answer {
  std::string text;                      // Trimmed, with LF line ends, and without thoughts or an "Answer:".
  std::optional<std::string> onlyBlock;  // The code, if the text is one fenced block.
  bool hasFence = false;
  bool isAfterReasoning = false;
};

struct Extracted {
  std::string content;
  std::string problem;  // If it is not empty, there is no content.
};

// As much as goes in an event, or is taken as advice.
std::string keptOfReply(std::string_view text);

// Nothing is dug out of prose: the reply is the file, or one fenced block that is.
Extracted extractFile(const Answer& answer, Format format);

}  // namespace myxo::lc
