// regex.h: regular expressions, matched by Pike's method: every way through the pattern moves on together, so a search
// takes time in proportion to the text. RE2 has the same syntax and guarantee, but is as large as the whole engine.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace myxo::regex {

struct Range {
  char32_t first;
  char32_t last;
};

// The classes `\d`, `\w` and `\s`, and their opposites.
enum class Shorthand : uint8_t { Digit = 1, NotDigit = 2, Word = 4, NotWord = 8, Space = 16, NotSpace = 32 };

struct CharacterSet {
  std::vector<Range> ranges;
  uint8_t shorthands = 0;
  bool isNegated = false;
};

enum class Assertion : uint8_t { TextStart, TextEnd, LineStart, LineEnd, Boundary, NoBoundary };

// A target is relative to its instruction, so that a part can be copied for a repetition.
struct Instruction {
  enum class Kind : uint8_t { Set, Split, Jump, Save, Assert, Match };

  Kind kind;
  int32_t first = 0;   // The set, the preferred target, the slot or the assertion.
  int32_t second = 0;  // A split's other target.
};

struct Pattern {
  std::vector<Instruction> code;
  std::vector<CharacterSet> sets;
  uint32_t groupCount = 1;  // The whole match is group 0.
  uint32_t weight = 0;      // The most ranges in one set.
  uint32_t work = 0;        // Instructions emitted, with those that a repetition copied or dropped.
  bool ignoresCase = false;
};

// Raises `bad-regex`.
Pattern compile(std::string_view source);

inline constexpr uint32_t kNowhere = UINT32_MAX;

// Finds the leftmost match, preferring the ways that a backtracking engine would.
class Matcher {
 public:
  Matcher(const Pattern& pattern, std::string_view text);
  static uint64_t bytesFor(const Pattern& pattern);

  void startAt(uint32_t offset);
  // Moves on by one character. False once the search is over.
  bool advance();
  // What has been done since this was last asked, in small equal units.
  uint64_t takeWork();

  // Once the search is over: where each group starts and ends, in bytes. Empty if there is no match.
  [[nodiscard]] std::span<const uint32_t> match() const { return match_; }

 private:
  struct Threads {
    std::vector<uint32_t> places;
    std::vector<uint32_t> slots;  // Each thread's in turn.
  };
  struct Pending {
    uint32_t place;
    uint32_t slot;  // If it is not kNowhere, this only puts `place` back in that slot.
  };

  void addThread(Threads& threads, uint32_t start, uint32_t offset);
  [[nodiscard]] bool holds(Assertion assertion, uint32_t offset) const;

  const Pattern& pattern_;
  std::string_view text_;
  uint32_t offset_ = 0;
  Threads current_;
  Threads next_;
  std::vector<uint32_t> slots_;  // Of the thread that is being added.
  std::vector<uint32_t> match_;
  std::vector<Pending> pending_;
  std::vector<uint64_t> visitedIn_;  // By instruction, the last round that reached it.
  uint64_t round_ = 0;
  uint64_t work_ = 0;
};

}  // namespace myxo::regex
