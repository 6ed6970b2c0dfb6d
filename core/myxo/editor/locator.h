// locator.h: byte offsets to lines and columns, in constant time however long a line is, and back.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "base/utf8.h"

namespace myxo::editor {

struct Place : Position {
  uint32_t unit = 0;  // The offset in UTF-16 code units, which is how JavaScript indexes a string.
};

class Locator {
 public:
  explicit Locator(std::string_view source) : source_(source), landmarks_(1) {
    for (; source.size() >= kStride; source.remove_prefix(kStride)) {
      landmarks_.push_back(after(landmarks_.back(), source.substr(0, kStride)));
    }
  }

  [[nodiscard]] Place place(uint32_t offset) const {
    const uint32_t rest = offset % kStride;
    return after(landmarks_[offset / kStride], source_.substr(offset - rest, rest));
  }

 private:
  static constexpr uint32_t kStride = 32;

  static Place after(Place place, std::string_view text) {
    for (const char byte : text) {
      if (utf8::isContinuation(byte)) continue;
      place.unit += utf8::width(byte) == 4 ? 2 : 1;
      place.line += byte == '\n' ? 1 : 0;
      place.column = byte == '\n' ? 1 : place.column + 1;
    }
    return place;
  }

  std::string_view source_;
  std::vector<Place> landmarks_;
};

// A position past the end of its line, or of the source, gives that end.
inline uint32_t offsetOf(std::string_view source, Position position) {
  size_t start = 0;
  for (uint32_t line = 1; line < position.line && start < source.size(); ++line) {
    start = std::min(source.find('\n', start), source.size() - 1) + 1;
  }
  std::string_view line = source.substr(start, source.find('\n', start) - start);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return static_cast<uint32_t>(start + utf8::prefix(line, position.column - 1).size());
}

}  // namespace myxo::editor
