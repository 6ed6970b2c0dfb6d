#include "myxo/syntax/habits.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/utf8.h"
#include "myxo/syntax/token.h"

namespace myxo {
namespace {

struct Habit {
  std::string_view spellings;  // Separated by spaces.
  std::string_view hint;
};

constexpr std::array kForeignWords{
    Habit{"if", "write `when x > 0 { ... }`"},
    Habit{"else", "write `when x > 0 { ... } otherwise { ... }`"},
    Habit{"elif elsif elseif", "write `when x > 0 { ... } otherwise when x < 0 { ... }`"},
    Habit{"while", "write `reinforce x > 0 { ... }`, or `reinforce 3 times { ... }`"},
    Habit{"foreach", "write `for each item in items { ... }`"},
    Habit{"let const var local", "write `seed name = value`"},
    Habit{"function def fn func fun lambda", "write `agent name(a, b) { ... }`, or `agent(a, b) { ... }` for a value"},
    Habit{"return", "write `report value`"},
    Habit{"true True", "write `live`; its opposite is `dead`"},
    Habit{"false False", "write `dead`; its opposite is `live`"},
    Habit{"null None nil undefined", "write `void`"},
    Habit{"print println printf puts echo console", "write `emit a, b`"},
    Habit{"break continue", "it stands only in a loop, and can't leave an agent or a test"},
    Habit{"try catch except finally", "write `attempt { ... } rescue err { ... }`"},
    Habit{"throw raise", "write `fail \"message\"`"},
    Habit{"switch case", "write `match value { 1 { ... } _ { ... } }`"},
    Habit{"import require", "write `weave \"file.myx\"`, or `needs name` for a capability"},
    Habit{"export", "write `expose name`"},
    Habit{"del delete", "write `decay name`, or `decay items[key]`"},
    Habit{"assert", "write `expect value` inside `test \"name\" { ... }`"},
    Habit{"granting", "`granting` follows a `weave`"},
    Habit{"append", "write `push(items, value)`"},
    Habit{"length size", "write `len(value)`"},
    Habit{"int float parseInt parseFloat Number", "write `num(text)`, and `floor(number)` for a whole number"},
    Habit{"String string", "write `str(value)`"},
    Habit{"substring", "write `slice(text, from, to)`"},
    Habit{"sorted", "write `sort(items)`"},
    Habit{"Math math", "the maths builtins stand alone, as in `floor(x)` and `PI`"},
};

// A mark stands before any other that it starts with.
constexpr std::array kForeignMarks{
    Habit{"===", "write `a == b`, or `same(a, b)` to compare what lists and meshes hold"},
    Habit{"!== <>", "write `a != b`"},
    Habit{"&& &", "write `a and b`"},
    Habit{"|| ??", "write `a or b`"},
    Habit{"!", "write `not x`"},
    Habit{";", "leave it out: statements need no separator"},
    Habit{"++", "write `x += 1`"},
    Habit{"//", "a comment starts with `#`; for whole division write `floor(a / b)`"},
    Habit{"/*", "a comment starts with `#`"},
    Habit{"** ^", "write `pow(a, b)`"},
    Habit{"|>", "write `value | f`"},
    Habit{":=", "write `seed name = value`"},
    Habit{"=>", "write `agent(x) { report x }`; an arm of `match` is `pattern { ... }`"},
    Habit{"?", "write `when condition { ... } otherwise { ... }`"},
    Habit{"..", "write `range(from, to)`"},
    Habit{"' ` ‘ ’ “ ”", "a string stands in straight double quotes, as in \"hello {name}\""},
    Habit{"$", "a name stands alone, and a string holds one as \"{name}\""},
    Habit{"\\", "a backslash belongs in a string. If a `{` before it was meant as text, write `\\{`"},
};

// The first of a habit's spellings that `accepts` takes, or nothing.
template <typename Predicate>
std::string_view findSpelling(const Habit& habit, Predicate accepts) {
  for (std::string_view rest = habit.spellings; !rest.empty();) {
    const std::string_view spelling = rest.substr(0, rest.find(' '));
    if (accepts(spelling)) return spelling;
    rest.remove_prefix(std::min(rest.size(), spelling.size() + 1));
  }
  return {};
}

Habit foreignMarkAt(std::string_view text) {
  for (const Habit& habit : kForeignMarks) {
    const std::string_view found = findSpelling(habit, [&](std::string_view mark) { return text.starts_with(mark); });
    if (!found.empty()) return {found, habit.hint};
  }
  return {};
}

}  // namespace

std::string_view hintForForeignWord(std::string_view word) {
  for (const Habit& habit : kForeignWords) {
    if (!findSpelling(habit, [&](std::string_view spelling) { return spelling == word; }).empty()) return habit.hint;
  }
  return {};
}

std::string hintForUnknownName(std::string_view name, const std::function<void(NearMiss&)>& offer) {
  if (const std::string_view habit = hintForForeignWord(name); !habit.empty()) return std::string(habit);
  NearMiss nearest(name);
  offer(nearest);
  for (const Spelling& keyword : kKeywords) nearest.consider(keyword.text);
  return nearest.best().empty() ? "" : concat({"did you mean ", quote(nearest.best()), "?"});
}

std::string hintForMember(std::string_view key) {
  if (const std::string_view habit = hintForForeignWord(key); !habit.empty()) return std::string(habit);
  return concat(
      {"only a mesh has keys, and there are no methods: a builtin is called as in `", abbreviate(key), "(x, ...)`"});
}

size_t foreignMarkSize(std::string_view text) {
  // Brackets and commas are most marks, and start no habit.
  if (std::string_view("()[]{},").find(text[0]) != std::string_view::npos) return 0;
  return foreignMarkAt(text).spellings.size();
}

std::string hintForStray(std::string_view text) {
  if (const Habit habit = foreignMarkAt(text); !habit.hint.empty()) return std::string(habit.hint);
  if (isDigit(text[0])) return "a number is plain decimal digits, as in `1000`, `0.5` or `1e6`";
  size_t offset = 0;
  const char32_t point = utf8::decode(text, offset);
  if (point == 0 || point == utf8::kReplacement) return "the file may be in another encoding: save it as UTF-8";
  if (isSpace(point)) return "this only looks like a space: replace it with a plain one";
  return "a name has only ASCII letters, digits and `_`; other text goes in double quotes";
}

}  // namespace myxo
