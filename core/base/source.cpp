#include "base/source.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"

namespace myxo {

Source::Source(std::string text, uint32_t firstLine) : text_(std::move(text)), firstLine_(firstLine) {
  size_t kept = 0;
  for (size_t i = text_.size() - utf8::withoutMark(text_).size(); i < text_.size(); ++i) {
    if (text_[i] == '\r' && text_[i + 1] == '\n') continue;
    text_[kept++] = text_[i];
    if (text_[i] == '\n') lineStarts_.push_back(static_cast<uint32_t>(kept));
  }
  text_.resize(kept);
}

uint32_t Source::line(uint32_t offset) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin()) - 1 + firstLine_;
}

Position Source::position(uint32_t offset) const {
  const uint32_t number = line(offset);
  return {number, utf8::length(text({lineStarts_[number - firstLine_], offset})) + 1};
}

std::string Source::excerpt(Span span) const {
  constexpr size_t kContext = 60;
  const uint32_t number = line(span.begin);
  const std::string_view before = text({lineStarts_[number - firstLine_], span.begin});
  std::string_view rest = text().substr(span.begin);
  rest = rest.substr(0, rest.find('\n'));

  const std::string_view shownBefore = utf8::suffix(before, kContext);
  const std::string_view shownRest = utf8::prefix(rest, 2 * kContext);
  const std::string lead = concat({shownBefore.size() < before.size() ? "..." : "", shownBefore});
  const uint32_t marked = std::max(1U, utf8::length(shownRest.substr(0, span.end - span.begin)));
  std::string shown = concat({lead, shownRest, shownRest.size() < rest.size() ? "..." : ""});
  // A tab would push the text away from its carets, and other control characters could steer a terminal.
  std::ranges::replace_if(shown, isControl, ' ');
  return concat({shown, "\n", std::string(utf8::length(lead), ' '), std::string(marked, '^')});
}

}  // namespace myxo
