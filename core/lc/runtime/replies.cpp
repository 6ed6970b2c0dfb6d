#include "lc/runtime/replies.h"

#include <algorithm>
#include <optional>

#include "base/json_text.h"
#include "base/text.h"
#include "lc/checker/paths.h"
#include "lc/runtime/evidence.h"

namespace myxo::lc {
namespace {

constexpr std::string_view kFence = "```";

// False if `text`, which is in lowercase, starts with no thought.
bool dropThought(std::string_view& text) {
  for (const std::string_view tag : {"think>", "thinking>", "analysis>"}) {
    if (!text.starts_with(concat({"<", tag}))) continue;
    const std::string closer = concat({"</", tag});
    const size_t end = text.find(closer);
    text = end == std::string_view::npos ? "" : trim(text.substr(end + closer.size()));
    return true;
  }
  return false;
}

std::string_view unfenced(std::string_view text) {
  const size_t lineEnd = text.find('\n');
  if (!text.starts_with(kFence) || !text.ends_with("\n```")) return text;
  const std::string_view language = trim(text.substr(kFence.size(), lineEnd - kFence.size()));
  if (!std::ranges::all_of(language, [](char c) { return isNamePart(c) || c == '-' || c == '+'; })) return text;
  text.remove_suffix(kFence.size() + 1);
  return text.substr(std::min(lineEnd + 1, text.size()));
}

std::optional<std::string> contentOfJson(std::string_view text) {
  std::string content;
  const bool isWhole = json::accept(text, "{") && json::accept(text, R"("content")") && json::accept(text, ":") &&
                       json::accept(text, "\"") && json::readString(content, text) && json::accept(text, "}") &&
                       trim(text).empty();
  return isWhole ? std::optional(std::move(content)) : std::nullopt;
}

}  // namespace

std::string cleaned(std::string_view reply) {
  const Source normalized{std::string(reply)};
  const std::string_view whole = trim(normalized.text());
  // Folding moves no byte, so what is left of the one says how much to keep of the other.
  const std::string lower = folded(whole);
  std::string_view rest = lower;
  while (dropThought(rest)) {
  }
  for (const std::string_view lead : {"answer:", "final answer:"}) {
    if (!rest.starts_with(lead)) continue;
    rest = trim(rest.substr(lead.size()));
    break;
  }
  return std::string(whole.substr(whole.size() - rest.size()));
}

Extracted extractFile(std::string_view reply, Format format) {
  const std::string whole = cleaned(reply);
  const std::string_view inside = unfenced(whole);
  std::optional<std::string> content(inside);
  if (format == Format::Json && !inside.empty()) content = contentOfJson(inside);
  if (!content) return {.problem = R"(the reply was not a JSON object with just the string "content")"};
  if (format == Format::Source && inside.find(kFence) != std::string_view::npos) {
    return {.problem = "the reply had text around its code block; reply with the file alone"};
  }
  if (trim(*content).empty()) return {.problem = "the reply was empty"};
  if (content->size() > kLargestFile) return {.problem = "the file was over 128 KiB"};
  return {std::move(*content)};
}

}  // namespace myxo::lc
