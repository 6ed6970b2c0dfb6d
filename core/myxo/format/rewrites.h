// rewrites.h: replaces parts of a source. A replacement can quote other parts, which are rewritten in turn.
#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/source.h"

namespace myxo {

class Rewrites {
 public:
  using Part = std::variant<std::string, Span>;

  explicit Rewrites(const Source& source) : source_(source) {}

  // Two spans either nest or lie apart. A quoted span is smaller than the one that is replaced.
  void replace(Span span, std::initializer_list<Part> parts) { bySpan_.try_emplace(keyOf(span), parts); }

  [[nodiscard]] std::string render(Span span) const {
    std::string text;
    uint32_t offset = span.begin;
    for (auto next = bySpan_.lower_bound(keyOf(span)); next != bySpan_.end() && next->first.first < span.end;
         next = bySpan_.lower_bound(keyOf({offset, span.end}))) {
      text += source_.text({offset, next->first.first});
      for (const Part& part : next->second) {
        text += std::holds_alternative<Span>(part) ? render(std::get<Span>(part)) : std::get<std::string>(part);
      }
      offset = ~next->first.second;
    }
    return text += source_.text({offset, span.end});
  }

 private:
  // In source order, and the outer before the inner.
  using Key = std::pair<uint32_t, uint32_t>;
  static Key keyOf(Span span) { return {span.begin, ~span.end}; }

  const Source& source_;
  std::map<Key, std::vector<Part>> bySpan_;
};

}  // namespace myxo
