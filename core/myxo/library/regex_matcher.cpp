// Runs a compiled pattern over a text.
#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "base/letter_case.h"
#include "base/text.h"
#include "base/utf8.h"
#include "myxo/library/regex.h"

namespace myxo::regex {
namespace {

// Unicode's table of letters would double the library. Beyond ASCII, these blocks hold the marks that are no letters.
constexpr std::array<Range, 13> kNotInWords{{{0x80, 0xA9},
                                             {0xAB, 0xB4},
                                             {0xB6, 0xB9},
                                             {0xBB, 0xBF},
                                             {0xD7, 0xD7},
                                             {0xF7, 0xF7},
                                             {0x2000, 0x2BFF},
                                             {0x2E00, 0x3004},
                                             {0x3008, 0x303F},
                                             {0xFE00, 0xFE6F},
                                             {0xFEFF, 0xFF0F},
                                             {0xFF1A, 0xFF20},
                                             {0x1F000, 0x1FFFF}}};

bool isInRanges(std::span<const Range> ranges, char32_t point) {
  return std::ranges::any_of(ranges, [&](Range range) { return point >= range.first && point <= range.last; });
}

bool isInWords(char32_t point) {
  return point < 0x80 ? isNamePart(static_cast<char>(point)) : !isInRanges(kNotInWords, point);
}

// A character of the text, with what every set asks of it.
struct Subject {
  Subject(char32_t point, bool ignoresCase) : forms{point, point, point} {
    const auto bit = [](bool holds, Shorthand kind) { return static_cast<uint8_t>(kind) << (holds ? 0 : 1); };
    shorthands = bit(point >= '0' && point <= '9', Shorthand::Digit) | bit(isInWords(point), Shorthand::Word) |
                 bit(isSpace(point), Shorthand::Space);
    if (ignoresCase) forms = {point, inCase(point, LetterCase::Lower), inCase(point, LetterCase::Upper)};
  }

  // One whose other case is several characters has none.
  static char32_t inCase(char32_t point, LetterCase wanted) {
    std::string text;
    std::string changed;
    utf8::append(text, point);
    size_t offset = 0;
    appendInCase(changed, text, offset, wanted);
    offset = 0;
    const char32_t first = utf8::decode(changed, offset);
    return offset == changed.size() ? first : point;
  }

  [[nodiscard]] bool isIn(const CharacterSet& set) const {
    const auto isListed = [&](char32_t form) { return isInRanges(set.ranges, form); };
    return ((set.shorthands & shorthands) != 0 || std::ranges::any_of(forms, isListed)) != set.isNegated;
  }

  std::array<char32_t, 3> forms;
  uint8_t shorthands;
};

}  // namespace

Matcher::Matcher(const Pattern& pattern, std::string_view text)
    : pattern_(pattern), text_(text), slots_(size_t{2} * pattern.groupCount), visitedIn_(pattern.code.size()) {}

// Two lists of threads, each in a vector that may be half empty, and the pattern itself.
uint64_t Matcher::bytesFor(const Pattern& pattern) {
  return uint64_t{pattern.code.size()} * (64 + 32 * pattern.groupCount) + uint64_t{64} * pattern.sets.size();
}

void Matcher::startAt(uint32_t offset) {
  offset_ = offset;
  current_.places.clear();
  current_.slots.clear();
  match_.clear();
  ++round_;
}

uint64_t Matcher::takeWork() { return std::exchange(work_, 0); }

bool Matcher::holds(Assertion assertion, uint32_t offset) const {
  const char before = offset > 0 ? text_[offset - 1] : '\n';
  const char after = offset < text_.size() ? text_[offset] : '\n';
  const bool isInsideLineEnd = before == '\r' && offset < text_.size() && after == '\n';
  switch (assertion) {
    case Assertion::TextStart: return offset == 0;
    case Assertion::TextEnd: return offset == text_.size();
    case Assertion::LineStart: return (before == '\n' || before == '\r') && !isInsideLineEnd;
    case Assertion::LineEnd: return (after == '\n' || after == '\r') && !isInsideLineEnd;
    default: break;
  }
  const auto startsWithWord = [](std::string_view text) {
    size_t start = 0;
    return !text.empty() && isInWords(utf8::decode(text, start));
  };
  const bool isBoundary =
      startsWithWord(utf8::suffix(text_.substr(0, offset), 1)) != startsWithWord(text_.substr(offset));
  return isBoundary == (assertion == Assertion::Boundary);
}

// Follows every way from `start` that takes no character, in order of preference.
void Matcher::addThread(Threads& threads, uint32_t start, uint32_t offset) {
  pending_.push_back({start, kNowhere});
  while (!pending_.empty()) {
    const auto [place, slot] = pending_.back();
    pending_.pop_back();
    ++work_;
    if (slot != kNowhere) {
      slots_[slot] = place;
      continue;
    }
    if (std::exchange(visitedIn_[place], round_) == round_) continue;
    const auto& [kind, first, second] = pattern_.code[place];
    switch (kind) {
      case Instruction::Kind::Split: pending_.push_back({place + second, kNowhere}); [[fallthrough]];
      case Instruction::Kind::Jump: pending_.push_back({place + first, kNowhere}); break;
      case Instruction::Kind::Save:
        pending_.push_back({std::exchange(slots_[first], offset), static_cast<uint32_t>(first)});
        pending_.push_back({place + 1, kNowhere});
        break;
      case Instruction::Kind::Assert:
        if (holds(static_cast<Assertion>(first), offset)) pending_.push_back({place + 1, kNowhere});
        break;
      default:
        threads.places.push_back(place);
        threads.slots.insert(threads.slots.end(), slots_.begin(), slots_.end());
        work_ += 1 + pattern_.groupCount / 4 + pattern_.weight / 4;
    }
  }
}

bool Matcher::advance() {
  if (match_.empty()) {
    std::ranges::fill(slots_, kNowhere);
    addThread(current_, 0, offset_);
  }
  const bool isAtEnd = offset_ == text_.size();
  size_t after = offset_;
  const Subject subject(isAtEnd ? 0 : utf8::decode(text_, after), pattern_.ignoresCase);
  work_ += pattern_.ignoresCase ? 8 : 2;
  ++round_;
  for (size_t i = 0; i < current_.places.size(); ++i) {
    const Instruction& instruction = pattern_.code[current_.places[i]];
    const std::span<const uint32_t> slots = std::span(current_.slots).subspan(i * slots_.size(), slots_.size());
    if (instruction.kind == Instruction::Kind::Match) {
      match_.assign(slots.begin(), slots.end());
      break;  // The threads after it are less preferred.
    }
    if (isAtEnd || !subject.isIn(pattern_.sets[instruction.first])) continue;
    std::ranges::copy(slots, slots_.begin());
    addThread(next_, current_.places[i] + 1, static_cast<uint32_t>(after));
  }
  std::swap(current_, next_);
  next_.places.clear();
  next_.slots.clear();
  offset_ = static_cast<uint32_t>(after);
  return !isAtEnd && (match_.empty() || !current_.places.empty());
}

}  // namespace myxo::regex
