// layout.h: text with the places where it may be broken into lines, and the choice among them. It knows no syntax.
//
// A group breaks at all of its own places or at none. It breaks if it holds a line end, or if it would not fit together
// with what must follow it on its line. Both are differences of running sums, so rendering takes linear time.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace myxo::format {

class Layout {
 public:
  using Mark = uint32_t;
  // Where the part starts that may spread over lines without breaking the groups around it, as the block does in
  // `map(items, agent(x) { ... })`.
  using Tail = std::optional<Mark>;

  enum class Group : uint8_t {
    Level,
    Indented,  // From its first break on.
    Body,      // Is indented, and breaks exactly when the group around it does.
  };

  // The views must outlive the layout.
  void text(std::string_view text) { add(Kind::Text, text); }
  void space() { add(Kind::Space, " "); }
  // A line end if the group breaks, and otherwise `instead`: a space, or nothing.
  void mayBreak(std::string_view instead = " ") { add(Kind::Break, instead); }
  void mustBreak() { add(Kind::LineEnd); }
  // Only if a line ends here.
  void blankLine() { add(Kind::BlankLine); }
  void commaIfBroken() { add(Kind::Comma); }
  // A comment ends its line. If that is no place for a break, the next line is indented further.
  void comment(std::string_view text, bool startsLine) { add(startsLine ? Kind::OwnLine : Kind::Trailing, text); }

  void open(Group group);
  void close(Tail tail = {});
  [[nodiscard]] Mark here() const { return static_cast<Mark>(items_.size()); }

  // Throws a Diagnostic if the result is too large for a source file.
  [[nodiscard]] std::string render(uint32_t width) const;

 private:
  // From Comma on, a line can end at it. From LineEnd on, one does.
  enum class Kind : uint8_t { Text, Space, BlankLine, Open, Close, Comma, Break, LineEnd, OwnLine, Trailing };

  struct Item {
    std::string_view text;
    Kind kind = Kind::Text;
    Group group = Group::Level;
    Mark measuredTo = 0;  // For `Open`.
    uint32_t widthBefore = 0;
    uint32_t lineEndsBefore = 0;
  };

  void add(Kind kind, std::string_view text = {});
  [[nodiscard]] std::vector<uint32_t> widthsToNextBreak() const;

  std::vector<Item> items_;
  std::vector<Mark> openGroups_;
  uint32_t width_ = 0;
  uint32_t lineEnds_ = 0;
};

}  // namespace myxo::format
