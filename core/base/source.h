// source.h: one file's text, and the way from a byte offset in it to a line, a column and an excerpt.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace myxo {

// Byte offsets into `Source::text()`; `end` is exclusive.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  [[nodiscard]] Span through(Span last) const { return {begin, last.end}; }
  [[nodiscard]] bool contains(uint32_t offset) const { return begin <= offset && offset < end; }
};

// Both count from 1. A column counts code points.
struct Position {
  uint32_t line = 1;
  uint32_t column = 1;
};

class Source {
 public:
  // Drops a leading byte-order mark and turns CRLF into LF, so that neither can change a program's meaning.
  explicit Source(std::string text, uint32_t firstLine = 1);

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::string_view text(Span span) const { return text().substr(span.begin, span.end - span.begin); }
  [[nodiscard]] uint32_t line(uint32_t offset) const;
  [[nodiscard]] Position position(uint32_t offset) const;

  // The span's first line, cut short around it if long, above a line of carets.
  [[nodiscard]] std::string excerpt(Span span) const;

 private:
  std::string text_;
  std::vector<uint32_t> lineStarts_{0};
  uint32_t firstLine_;
};

}  // namespace myxo
