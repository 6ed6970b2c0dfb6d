#include "lc/runtime/replies.h"

#include <optional>

#include "base/json_text.h"
#include "base/text.h"
#include "base/utf8.h"
#include "lc/checker/paths.h"
#include "lc/runtime/evidence.h"

namespace myxo::lc {
namespace {

std::optional<std::string> contentOfJson(std::string_view text) {
  std::string content;
  const bool isWhole = json::accept(text, "{") && json::accept(text, R"("content")") && json::accept(text, ":") &&
                       json::accept(text, "\"") && json::readString(content, text) && json::accept(text, "}") &&
                       trim(text).empty();
  return isWhole ? std::optional(std::move(content)) : std::nullopt;
}

}  // namespace

std::string keptOfReply(std::string_view text) { return std::string(utf8::prefix(text, 32'000)); }

Extracted extractFile(const Answer& answer, Format format) {
  const std::string_view inside = answer.onlyBlock ? *answer.onlyBlock : answer.text;
  std::optional<std::string> content(inside);
  if (format == Format::Json && !inside.empty()) content = contentOfJson(inside);
  if (!content) return {.problem = R"(the reply was not a JSON object with just the string "content")"};
  if (format == Format::Source && !answer.onlyBlock && answer.hasFence) {
    return {.problem = "the reply had text around its code block; reply with the file alone"};
  }
  if (trim(*content).empty()) return {.problem = "the reply was empty"};
  if (content->size() > kLargestFile) return {.problem = "the file was over 128 KiB"};
  return {std::move(*content)};
}

}  // namespace myxo::lc
