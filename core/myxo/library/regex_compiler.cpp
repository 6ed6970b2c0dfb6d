// Reads a pattern, and emits its instructions as it goes.
#include <algorithm>
#include <charconv>
#include <optional>

#include "base/number_text.h"
#include "base/text.h"
#include "base/utf8.h"
#include "myxo/library/regex.h"
#include "myxo/object/fault.h"

namespace myxo::regex {
namespace {

using enum Instruction::Kind;

constexpr size_t kLongestPattern = 4000;
constexpr size_t kMostInstructions = 10'000;
constexpr uint32_t kMostGroups = 50;
constexpr uint32_t kDeepestNesting = 50;
constexpr uint32_t kMostRepeats = 1000;
constexpr uint32_t kUnlimited = UINT32_MAX;

class PatternCompiler {
 public:
  explicit PatternCompiler(std::string_view source) : source_(source), rest_(source) {}

  Pattern compile() {
    if (source_.size() > kLongestPattern) fail(concat({"is over ", kLongestPattern, " bytes"}), "use several");
    flags();
    emit({Save, 0});
    alternatives(0);
    if (!rest_.empty()) fail("has a `)` that closes nothing", R"(write `\)` for the character)");
    emit({Save, 1});
    emit({Match});
    return std::move(pattern_);
  }

 private:
  struct Count {
    uint32_t least;
    uint32_t most;
  };

  [[noreturn]] void fail(std::string_view problem, std::string_view hint) const {
    const uint32_t index = utf8::length(source_.substr(0, source_.size() - rest_.size()));
    raise("bad-regex", concat({"the pattern ", quote(source_), " ", problem, ", at index ", index}), hint);
  }

  bool accept(std::string_view text) {
    const bool isFound = rest_.starts_with(text);
    if (isFound) rest_.remove_prefix(text.size());
    return isFound;
  }

  char32_t take() {
    if (rest_.empty()) fail("ends too soon", R"(close each `[`, and write `\\` for a backslash)");
    size_t size = 0;
    const char32_t point = utf8::decode(rest_, size);
    rest_.remove_prefix(size);
    return point;
  }

  [[nodiscard]] int32_t here() const { return static_cast<int32_t>(pattern_.code.size()); }

  void emit(Instruction instruction) {
    if (pattern_.code.size() == kMostInstructions || ++pattern_.work > 3 * kMostInstructions)
      fail("is too large", "use smaller counts, or `+`");
    pattern_.code.push_back(instruction);
  }

  void emit(CharacterSet set) {
    emit({Set, static_cast<int32_t>(pattern_.sets.size())});
    pattern_.weight = std::max(pattern_.weight, static_cast<uint32_t>(set.ranges.size()));
    pattern_.sets.push_back(std::move(set));
  }

  void emit(Assertion assertion) { emit({Assert, static_cast<int32_t>(assertion)}); }

  void flags() {
    const size_t end = rest_.find_first_not_of("ims", 2);
    if (!rest_.starts_with("(?") || end == 2 || end == std::string_view::npos || rest_[end] != ')') return;
    const auto has = [&](char flag) { return rest_.find(flag) < end; };
    pattern_.ignoresCase = has('i');
    isMultiline_ = has('m');
    dotMatchesAll_ = has('s');
    rest_.remove_prefix(end + 1);
  }

  void alternatives(uint32_t depth) {
    std::vector<int32_t> exits;
    for (int32_t start = here();; start = here()) {
      while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')') term(depth);
      if (!accept("|")) break;
      emit({Jump});
      pattern_.code.insert(pattern_.code.begin() + start, {Split, 1, here() + 1 - start});
      exits.push_back(here() - 1);
    }
    for (const int32_t exit : exits) pattern_.code[exit].first = here() - exit;
  }

  void term(uint32_t depth) {
    if (count()) fail("has nothing to repeat", R"(write `\*`, `\+` or `\?` for the character)");
    const int32_t start = here();
    atom(depth);
    if (const std::optional<Count> times = count()) repeat(start, *times, accept("?"));
  }

  std::optional<uint32_t> number() {
    const size_t size = digitCount(rest_);
    if (size == 0) return std::nullopt;
    const double value = parseDecimal(rest_.substr(0, size));
    if (value > kMostRepeats) fail(concat({"has a count over ", kMostRepeats}), "use `+` or `*`");
    rest_.remove_prefix(size);
    return static_cast<uint32_t>(value);
  }

  // A brace that opens no count is only a character.
  std::optional<Count> count() {
    if (accept("*")) return Count{0, kUnlimited};
    if (accept("+")) return Count{1, kUnlimited};
    if (accept("?")) return Count{0, 1};
    const std::string_view before = rest_;
    if (accept("{,")) fail("has a count with no least", "write `{0,3}`");
    if (const std::optional<uint32_t> least = accept("{") ? number() : std::nullopt) {
      const uint32_t most = accept(",") ? number().value_or(kUnlimited) : *least;
      if (most < *least) fail("has a count that goes down", "write `{2,5}`");
      if (accept("}")) return Count{*least, most};
    }
    rest_ = before;
    return std::nullopt;
  }

  void repeat(int32_t start, Count times, bool isLazy) {
    const std::vector<Instruction> body(pattern_.code.begin() + start, pattern_.code.end());
    const auto size = static_cast<int32_t>(body.size());
    const auto emitBody = [&] { std::ranges::for_each(body, [&](Instruction each) { emit(each); }); };
    const auto choose = [&](int32_t more, int32_t enough) {
      emit(isLazy ? Instruction{Split, enough, more} : Instruction{Split, more, enough});
    };
    pattern_.code.resize(start, {Match});
    if (size == 0) return;
    if (times.most == kUnlimited && times.least == 0) choose(1, size + 2);
    for (uint32_t i = 0; i < (times.most == kUnlimited ? std::max(times.least, 1U) : times.least); ++i) emitBody();
    if (times.most == kUnlimited) return choose(-size, 1);
    for (auto left = static_cast<int32_t>(times.most - times.least); left > 0; --left) {
      choose(1, left * (size + 1));
      emitBody();
    }
  }

  void atom(uint32_t depth) {
    if (accept("(")) return group(depth + 1);
    if (accept("[")) return emit(bracketed());
    if (accept("."))
      return emit(CharacterSet{dotMatchesAll_ ? std::vector<Range>() : std::vector<Range>{{'\n', '\n'}, {'\r', '\r'}},
                               0, true});
    if (accept("^")) return emit(isMultiline_ ? Assertion::LineStart : Assertion::TextStart);
    if (accept("$")) return emit(isMultiline_ ? Assertion::LineEnd : Assertion::TextEnd);
    if (accept("\\b")) return emit(Assertion::Boundary);
    if (accept("\\B")) return emit(Assertion::NoBoundary);
    CharacterSet set;
    if (const std::optional<char32_t> point = character(set)) set.ranges.push_back({*point, *point});
    emit(std::move(set));
  }

  void group(uint32_t depth) {
    if (depth > kDeepestNesting) fail("nests too deeply", "use fewer parentheses");
    const bool captures = !accept("?:");
    if (captures && rest_.starts_with('?')) {
      fail("has a kind of group that is not supported",
           "there are `(...)`, which are numbered, `(?:...)`, and at the very start `(?i)`, `(?m)` and `(?s)`");
    }
    if (captures && pattern_.groupCount > kMostGroups) fail("has too many groups", "write `(?:...)` for some");
    const auto slot = static_cast<int32_t>(2 * pattern_.groupCount);
    if (captures) {
      ++pattern_.groupCount;
      emit({Save, slot});
    }
    alternatives(depth);
    if (!accept(")")) fail("has a `(` that is never closed", R"(write `\(` for the character)");
    if (captures) emit({Save, slot + 1});
  }

  CharacterSet bracketed() {
    CharacterSet set{.isNegated = accept("^")};
    do {
      if (rest_.starts_with("[:")) fail("has a class that is not supported", R"(write a range such as `a-z`, or `\d`)");
      const std::optional<char32_t> first = character(set);
      if (!first) continue;
      const bool isRange = !rest_.starts_with("-]") && accept("-");
      const char32_t last = isRange ? character(set).value_or(0) : *first;
      if (last < *first) fail("has a range that goes down", "for the character `-`, put it last");
      set.ranges.push_back({*first, last});
    } while (!accept("]"));
    return set;
  }

  // Gives nothing for a shorthand, which it adds to `set`.
  std::optional<char32_t> character(CharacterSet& set) {
    if (!accept("\\")) return take();
    const char32_t point = take();
    if (const size_t kind = std::u32string_view(U"dDwWsS").find(point); kind != std::u32string_view::npos) {
      set.shorthands |= 1U << kind;
      return std::nullopt;
    }
    if (const size_t known = std::u32string_view(U"nrtfv").find(point); known != std::u32string_view::npos)
      return U"\n\r\t\f\v"[known];
    if (point == 'x' || point == 'u') return hexadecimal(point == 'x' ? 2 : 4);
    if (point >= 0x80 || !isNamePart(static_cast<char>(point))) return point;
    fail("has an escape that is not supported",
         R"(there are `\d`, `\w`, `\s`, `\b` and their capitals, and no backreferences)");
  }

  char32_t hexadecimal(size_t width) {
    const std::string_view digits = rest_.substr(0, width);
    const char* const first = std::to_address(digits.begin());
    uint32_t point = 0;
    if (std::cmp_not_equal(std::from_chars(first, first + digits.size(), point, 16).ptr - first, width))
      fail("has an escape with too few digits", R"(write such as `\xe9` or `\u00e9`)");
    rest_.remove_prefix(width);
    return point;
  }

  std::string_view source_;
  std::string_view rest_;
  Pattern pattern_;
  bool isMultiline_ = false;
  bool dotMatchesAll_ = false;
};

}  // namespace

Pattern compile(std::string_view source) { return PatternCompiler(source).compile(); }

}  // namespace myxo::regex
