#include "lc/syntax/lexer.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/json_text.h"
#include "base/number_text.h"
#include "base/text.h"
#include "base/utf8.h"

namespace myxo::lc {
namespace {

constexpr size_t kMostTokens = 16'384;
constexpr size_t kMostBytes = 128 << 10;

struct Unit {
  std::string_view spelling;
  Type type;
  double scale;
};

constexpr std::array kUnits{
    Unit{"", Type::Number, 1},        Unit{"ms", Type::Duration, 1},     Unit{"s", Type::Duration, 1e3},
    Unit{"m", Type::Duration, 60e3},  Unit{"h", Type::Duration, 3600e3}, Unit{"B", Type::Bytes, 1},
    Unit{"KiB", Type::Bytes, 0x1p10}, Unit{"MiB", Type::Bytes, 0x1p20},  Unit{"GiB", Type::Bytes, 0x1p30},
    Unit{"usd", Type::Cost, 1},
};

constexpr std::array<std::string_view, 6> kPairs{"==", "!=", "<=", ">=", "&&", "||"};
constexpr std::string_view kSingles = "{}()[],;:.=<>+-*/%!";

class Lexer {
 public:
  Lexer(std::string_view text, std::vector<Diagnostic>& errors) : text_(text), rest_(text), errors_(errors) {}

  std::vector<Token> run() {
    for (skipBlanks(); !rest_.empty() && errors_.size() < kMostDiagnostics; skipBlanks()) {
      start_ = offset();
      scan();
      if (tokens_.size() < kMostTokens) continue;
      report("LEX_TOKEN_LIMIT", concat({"the file reaches the limit of ", kMostTokens, " tokens"}), "split the module");
      break;
    }
    tokens_.push_back({.span = tokens_.empty() ? Span{} : tokens_.back().span});
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] uint32_t offset() const { return static_cast<uint32_t>(text_.size() - rest_.size()); }

  std::string_view take(size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view takeWord() { return take(leadingWord(rest_).size()); }

  void add(Token::Kind kind, std::string_view text, Type type = Type::String, double number = 0) {
    tokens_.push_back({kind, {start_, offset()}, std::string(text), type, number});
  }

  void report(std::string_view code, std::string message, std::string_view hint) {
    if (errors_.size() < kMostDiagnostics)
      errors_.push_back({code, {start_, offset()}, std::move(message), std::string(hint)});
  }

  void skipBlanks() {
    for (json::skipBlanks(rest_); rest_.starts_with("//") || rest_.starts_with("/*"); json::skipBlanks(rest_)) {
      start_ = offset();
      if (take(2) == "//") {
        take(rest_.find_first_of("\r\n"));
        continue;
      }
      const size_t size = rest_.find("*/");
      if (size == std::string_view::npos) {
        report("LEX_UNTERMINATED_COMMENT", "this comment is never closed", "end it with `*/`");
      }
      take(size);
      take(2);
    }
  }

  void scan() {
    const char first = rest_.front();
    if (isNameStart(first)) return add(Token::Kind::Word, takeWord());
    if (isDigit(first)) return scanNumber();
    if (first == '"' || first == '\'') return scanString();
    if (std::ranges::count(kPairs, rest_.substr(0, 2)) > 0) return add(Token::Kind::Mark, take(2));
    if (kSingles.find(first) != std::string_view::npos) return add(Token::Kind::Mark, take(1));

    const std::string_view stray = take(utf8::width(first));
    std::string_view hint = "a name is ASCII letters, digits and `_`; other text goes in quotes, with no interpolation";
    if (first == '#') hint = "a comment starts with `//`";
    if (first == '&' || first == '|') hint = "write `&&` or `||`";
    report("LEX_CHARACTER", concat({json::string(stray), " starts nothing in LC"}), hint);
  }

  void scanNumber() {
    take(digitCount(rest_));
    if (rest_.starts_with('.') && digitCount(rest_.substr(1)) > 0) take(1 + digitCount(rest_.substr(1)));
    const bool lacksExponent = (rest_.starts_with('e') || rest_.starts_with('E')) && exponentSize(rest_) == 0;
    take(exponentSize(rest_));
    const double number = parseDecimal(text_.substr(start_, offset() - start_));
    const std::string_view suffix = takeWord();
    if (lacksExponent) return report("LEX_NUMBER", "this exponent has no digits", "write `1e3` or `2.5e-3`");

    for (const auto& [spelling, type, scale] : kUnits) {
      if (spelling != suffix) continue;
      if (!std::isfinite(number * scale))
        return report("LEX_NUMBER", "this number is too large", "the largest is about 1e308");
      return add(Token::Kind::Literal, "", type, number * scale);
    }
    report("LEX_UNIT", concat({quote(suffix), " is not a unit"}),
           "the units are ms, s, m and h; B, KiB, MiB and GiB; and usd");
  }

  void scanString() {
    const char closer = take(1).front();
    std::string characters;
    while (!rest_.empty() && rest_.front() != closer && rest_.front() != '\n' && rest_.front() != '\r') {
      if (rest_.front() != '\\') {
        characters += take(1);
      } else if (rest_.starts_with("\\'")) {
        characters += take(2).back();
      } else if (const std::optional<std::string> escaped = json::takeEscape(rest_)) {
        characters += *escaped;
      } else {
        take(1);
        report("LEX_ESCAPE", "this string has an escape that LC doesn't know",
               R"(the escapes are \n \r \t \b \f \\ \" \' \/ and \uXXXX)");
      }
    }
    if (rest_.starts_with(closer)) {
      take(1);
      return add(Token::Kind::Literal, characters);
    }
    if (!rest_.empty()) report("LEX_STRING_NEWLINE", "a string must stay on one line", R"(write \n for a line break)");
    report("LEX_UNTERMINATED_STRING", "this string is never closed", "end it with the quote that it starts with");
  }

  std::string_view text_;
  std::string_view rest_;
  std::vector<Diagnostic>& errors_;
  std::vector<Token> tokens_;
  uint32_t start_ = 0;
};

}  // namespace

std::vector<Token> tokenize(const Source& source, std::vector<Diagnostic>& errors) {
  if (source.text().size() > kMostBytes) {
    errors.push_back(
        {"SOURCE_TOO_LARGE", {}, concat({"the text is over ", kMostBytes >> 10, " KiB"}), "split the module"});
  } else if (utf8::firstInvalid(source.text()) != std::string_view::npos) {
    errors.push_back({"SOURCE_READ", {}, "the file is not valid UTF-8", "save it as UTF-8"});
  } else {
    return Lexer(source.text(), errors).run();
  }
  return {Token{}};
}

}  // namespace myxo::lc
