#include "myxo/format/layout.h"

#include <algorithm>
#include <utility>

#include "base/diagnostic.h"
#include "base/text.h"
#include "base/utf8.h"
#include "myxo/syntax/parse.h"

namespace myxo::format {
namespace {

constexpr uint32_t kIndent = 2;

// Blanks wait here for the text that follows them, so no line ends in one and a comment can still join its line.
class Page {
 public:
  void space() { needsSpace_ = true; }
  void endLine() { lineEnds_ = std::max(lineEnds_, 1U); }
  void breakLine() {
    endLine();
    isPlanned_ = true;
  }
  void leaveBlankLine() { lineEnds_ = lineEnds_ > 0 && isPlanned_ ? 2 : lineEnds_; }

  // Where the next text would start.
  [[nodiscard]] uint32_t column(uint32_t indent) const {
    if (lineEnds_ > 0) return isPlanned_ ? indent : indent + kIndent;
    return column_ + (needsSpace_ ? 1 : 0);
  }

  void write(std::string_view text, uint32_t indent) {
    put(text, indent);
    isPlanned_ = false;
  }

  void writeComment(std::string_view comment, bool startsLine, uint32_t indent) {
    if (startsLine || text_.empty()) {
      endLine();
      put(comment, indent);
    } else {
      text_.append(" ").append(comment);
    }
    endLine();
  }

  std::string finish() {
    if (!text_.empty()) text_ += '\n';
    requireRoom();
    return std::move(text_);
  }

 private:
  void put(std::string_view text, uint32_t indent) {
    const uint32_t start = column(indent);
    if (lineEnds_ > 0 && !text_.empty()) text_.append(lineEnds_, '\n');
    text_.append(lineEnds_ > 0 ? start : start - column_, ' ').append(text);
    requireRoom();
    const size_t lastLineEnd = text.rfind('\n');
    column_ =
        lastLineEnd == std::string_view::npos ? start + utf8::length(text) : utf8::length(text.substr(lastLineEnd + 1));
    lineEnds_ = 0;
    needsSpace_ = false;
  }

  void requireRoom() const {
    if (text_.size() <= kMaxSourceBytes) return;
    throw Diagnostic{"source-too-large",
                     {},
                     concat({"formatted, the source would be over the limit of ", kMaxSourceBytes, " bytes"}),
                     "pass data through `globals`, and split code into modules"};
  }

  std::string text_;
  uint32_t column_ = 0;
  uint32_t lineEnds_ = 1;
  bool needsSpace_ = false;
  bool isPlanned_ = true;  // The line ends at a place for a break, and not just because of a comment.
};

}  // namespace

void Layout::add(Kind kind, std::string_view text) {
  items_.push_back({.text = text, .kind = kind, .widthBefore = width_, .lineEndsBefore = lineEnds_});
  width_ += utf8::length(text);
  if (kind >= Kind::LineEnd) ++lineEnds_;
}

void Layout::open(Group group) {
  openGroups_.push_back(here());
  add(Kind::Open);
  items_.back().group = group;
}

void Layout::close(Tail tail) {
  items_[openGroups_.back()].measuredTo = tail.value_or(here());
  openGroups_.pop_back();
  add(Kind::Close);
}

// For each item, the running width at the first place from there on where a line can end.
std::vector<uint32_t> Layout::widthsToNextBreak() const {
  std::vector<uint32_t> widths(items_.size());
  uint32_t width = width_;
  for (size_t i = items_.size(); i-- > 0;) {
    const Item& item = items_[i];
    if (item.kind >= Kind::Comma) width = item.widthBefore + (item.kind == Kind::Comma ? 1 : 0);
    widths[i] = width;
  }
  return widths;
}

std::string Layout::render(uint32_t width) const {
  struct Level {
    uint32_t indent;
    uint32_t indentFromFirstBreak;
    bool isBroken;
  };
  const std::vector<uint32_t> reach = widthsToNextBreak();
  std::vector<Level> levels{{0, 0, true}};
  Page page;
  for (const Item& item : items_) {
    const auto [indent, indentFromFirstBreak, isBroken] = levels.back();
    if (item.kind == Kind::Break || item.kind == Kind::LineEnd) levels.back().indent = indentFromFirstBreak;
    switch (item.kind) {
      case Kind::Text: page.write(item.text, indent); break;
      case Kind::Space: page.space(); break;
      case Kind::BlankLine: page.leaveBlankLine(); break;
      case Kind::Open: {
        const bool fits = items_[item.measuredTo].lineEndsBefore == item.lineEndsBefore &&
                          page.column(indent) + reach[item.measuredTo] - item.widthBefore <= width;
        const bool breaks = item.group == Group::Body ? isBroken : !fits;
        levels.push_back({indent, breaks && item.group != Group::Level ? indent + kIndent : indent, breaks});
        break;
      }
      case Kind::Close: levels.pop_back(); break;
      case Kind::Comma:
        if (isBroken) page.write(",", indent);
        break;
      case Kind::Break:
        if (isBroken) page.breakLine();
        if (!item.text.empty()) page.space();
        break;
      case Kind::LineEnd: page.breakLine(); break;
      case Kind::OwnLine:
      case Kind::Trailing: page.writeComment(item.text, item.kind == Kind::OwnLine, indent); break;
    }
  }
  return page.finish();
}

}  // namespace myxo::format
