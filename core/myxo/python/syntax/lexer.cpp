#include "myxo/python/syntax/lexer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/diagnostic.h"
#include "base/number_text.h"
#include "base/text.h"
#include "base/unicode_classes.h"
#include "base/utf8.h"

namespace myxo::python {
namespace {

constexpr uint64_t kTokenBytes = 48;

// Each comes before any that it starts with.
constexpr std::array kLongMarks{"**=", "//=", ">>=", "<<=", "...", "**", "//", ">>", "<<", "<=", ">=", "==",
                                "!=",  "->",  ":=",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^="};
constexpr std::string_view kOpeners = "([{";
constexpr std::string_view kClosers = ")]}";

class Lexer {
 public:
  Lexer(std::string_view source, std::deque<std::string>& texts, CompileMeter& meter)
      : source_(source), texts_(texts), meter_(meter) {}

  std::vector<Token> run() {
    while (startLine()) {
      for (skipBlanks(); !rest().empty() && rest()[0] != '\n'; skipBlanks()) token();
      if (!brackets_.empty()) failUnclosed();
      add(TokenKind::Newline, offset_);
    }
    for (; indents_.size() > 1; indents_.pop_back()) add(TokenKind::Dedent, offset_);
    add(TokenKind::End, offset_);
    return std::move(tokens_);
  }

 private:
  struct Quoting {
    uint32_t begin;
    std::string_view quote;
    bool isRaw;
    bool isFormat;
  };

  [[nodiscard]] std::string_view rest() const { return source_.substr(offset_); }

  bool accept(std::string_view text) {
    const bool isFound = rest().starts_with(text);
    if (isFound) offset_ += text.size();
    return isFound;
  }

  [[noreturn]] void fail(std::string_view code, uint32_t begin, std::string message, std::string hint) const {
    throw Diagnostic{code, {begin, std::max(begin, offset_)}, std::move(message), std::move(hint)};
  }

  [[noreturn]] void failUnclosed() const {
    const uint32_t at = brackets_.back();
    throw Diagnostic{"unclosed-bracket",
                     {at, at + 1},
                     concat({quote(source_.substr(at, 1)), " is never closed"}),
                     concat({"close it with ", quote(kClosers.substr(kOpeners.find(source_[at]), 1))})};
  }

  void add(TokenKind kind, uint32_t begin) {
    meter_.add(kTokenBytes);
    tokens_.push_back({kind, {begin, offset_}, source_.substr(begin, offset_ - begin)});
  }

  void addText(uint32_t begin, std::string text) {
    add(TokenKind::Text, begin);
    meter_.add(kTokenBytes + text.size());
    tokens_.back().text = texts_.emplace_back(std::move(text));
  }

  void skipBlanks() {
    while (!rest().empty()) {
      if (rest()[0] == '#') {
        offset_ += std::min(rest().find('\n'), rest().size());
      } else if (!accept(" ") && !accept("\t") && !accept("\f") && !accept("\\\n") &&
                 (brackets_.empty() || !accept("\n"))) {
        return;
      }
    }
  }

  // Moves to the next line that has code. Indentation is compared as text, so tabs and spaces can't be confused.
  bool startLine() {
    std::string_view indent;
    do {
      indent = rest().substr(0, rest().find_first_not_of(" \t"));
      skipBlanks();
    } while (accept("\n"));
    if (rest().empty()) return false;
    if (indent.size() > indents_.back().size() && indent.starts_with(indents_.back())) {
      indents_.push_back(indent);
      add(TokenKind::Indent, offset_);
    }
    for (; indent.size() < indents_.back().size(); indents_.pop_back()) add(TokenKind::Dedent, offset_);
    if (indent != indents_.back()) {
      fail("indentation", offset_, "this line's indentation matches no block around it",
           "indent each line of a block alike, and don't mix tabs with spaces");
    }
    return true;
  }

  void token() {
    const uint32_t begin = offset_;
    if (isDigit(rest()[0]) || (rest()[0] == '.' && digitCount(rest().substr(1, 1)) > 0)) return number();
    for (size_t next = offset_; next < source_.size(); offset_ = static_cast<uint32_t>(next)) {
      const char32_t point = utf8::decode(source_, next);
      if (point < 0x80 ? !isNamePart(static_cast<char>(point)) : !isIn(point, CharacterClass::Letter)) break;
    }
    const std::string_view word = source_.substr(begin, offset_ - begin);
    const bool isPrefix = word.size() <= 2 && word.find_first_not_of("rRfFuUbBtT") == std::string_view::npos;
    if (isPrefix && (rest().starts_with('"') || rest().starts_with('\''))) return text(begin, word);
    if (word.size() > 255) fail("too-large", begin, "this name is over 255 bytes", "shorten it");
    word.empty() ? mark() : add(TokenKind::Name, begin);
  }

  // The parser finds out whether it is well formed.
  void number() {
    const uint32_t begin = offset_;
    const bool isHex = rest().starts_with("0x") || rest().starts_with("0X");
    bool mayHavePoint = true;
    for (; !rest().empty(); ++offset_) {
      const char c = rest()[0];
      const bool isSign = (c == '+' || c == '-') && !isHex && (source_[offset_ - 1] | 0x20) == 'e';
      if (!isNamePart(c) && !isSign && (c != '.' || !mayHavePoint)) break;
      mayHavePoint = mayHavePoint && (isDigit(c) || c == '_');
    }
    add(TokenKind::Number, begin);
  }

  void mark() {
    const uint32_t begin = offset_;
    const char c = rest()[0];
    if (std::ranges::any_of(kLongMarks, [&](std::string_view each) { return accept(each); }))
      return add(TokenKind::Mark, begin);
    offset_ += utf8::width(c);
    if (kOpeners.find(c) != std::string_view::npos) {
      brackets_.push_back(begin);
      if (brackets_.size() > kDeepestNesting)
        fail("too-deep", begin, "brackets are nested too deeply", "name the parts");
    } else if (!brackets_.empty() && kClosers.find(c) == kOpeners.find(source_[brackets_.back()])) {
      brackets_.pop_back();
    }
    add(TokenKind::Mark, begin);
  }

  void text(uint32_t begin, std::string_view prefix) {
    const auto has = [&](std::string_view letters) { return prefix.find_first_of(letters) != std::string_view::npos; };
    if (has("bBtT"))
      refuse({begin, offset_ + 1}, has("bB") ? "`bytes`" : "a template string", "use an ordinary string");
    const bool isTriple = rest().starts_with(R"(""")") || rest().starts_with("'''");
    const Quoting quoting{begin, rest().substr(0, isTriple ? 3 : 1), has("rR"), has("fF")};
    accept(quoting.quote);
    if (quoting.isFormat) add(TokenKind::FormatStart, begin);
    pieces(quoting, false);
    const uint32_t closing = offset_;
    accept(quoting.quote);
    if (quoting.isFormat) return add(TokenKind::FormatEnd, closing);
    tokens_.back().span = {begin, offset_};
  }

  // Up to the closing quote, or in a format's specification up to its `}`.
  void pieces(const Quoting& quoting, bool isSpecification) {
    std::string piece;
    uint32_t begin = offset_;
    while (!rest().starts_with(quoting.quote) && !(isSpecification && rest().starts_with('}'))) {
      if (rest().empty() || (rest()[0] == '\n' && quoting.quote.size() == 1)) {
        fail("unclosed-string", quoting.begin, "this string is never closed", concat({"end it with ", quoting.quote}));
      }
      const char c = source_[offset_++];
      if (c == '\\') {
        escape(quoting, piece);
      } else if (!quoting.isFormat || (c != '{' && c != '}') || (!isSpecification && accept({&c, 1}))) {
        piece += c;
      } else if (c == '}') {
        fail("unexpected-token", offset_ - 1, "an f-string has a single `}`", "write `}}` for the character");
      } else {
        --offset_;
        addText(begin, std::exchange(piece, {}));
        field(quoting);
        begin = offset_;
      }
    }
    addText(begin, std::move(piece));
  }

  void field(const Quoting& quoting) {
    mark();
    const size_t depth = brackets_.size();
    for (skipBlanks(); brackets_.size() > depth || !rest().starts_with('}'); skipBlanks()) {
      if (rest().empty()) failUnclosed();
      if (brackets_.size() == depth && accept(":")) {
        add(TokenKind::Mark, offset_ - 1);
        pieces(quoting, true);
        if (!rest().starts_with('}')) failUnclosed();
      } else {
        token();
      }
    }
    mark();
  }

  void escape(const Quoting& quoting, std::string& piece) {
    constexpr std::string_view kEscaped = "abfnrtv\\'\"";
    const uint32_t begin = offset_ - 1;
    const char c = rest().empty() ? ' ' : rest()[0];
    if (quoting.isRaw) {
      piece += '\\';
      if (c == '\\' || c == quoting.quote[0] || c == '\n') piece += source_[offset_++];
    } else if (const size_t known = kEscaped.find(c); known != std::string_view::npos) {
      piece += "\a\b\f\n\r\t\v\\'\""[known];
      ++offset_;
    } else if (c >= '0' && c <= '7') {
      utf8::append(piece, codePoint(3, 8));
    } else if (const size_t kind = std::string_view("xuU").find(c); kind != std::string_view::npos) {
      ++offset_;
      const char32_t point = codePoint(size_t{2} << kind, 16);
      if (offset_ - begin != 2 + (2U << kind) || point > 0x10FFFF)
        fail("bad-escape", begin, "this escape stands for no character",
             R"(write such as `\xe9`, or `\\` for a backslash)");
      if (point >= 0xD800 && point < 0xE000) refuse({begin, offset_}, "a surrogate", R"(write such as `\U0001F344`)");
      utf8::append(piece, point);
    } else if (c == 'N') {
      refuse({begin, offset_ + 1}, R"(`\N`)", "write the character itself");
    } else if (!accept("\n")) {
      piece += '\\';
    }
  }

  char32_t codePoint(size_t mostDigits, int base) {
    const std::string_view digits = rest().substr(0, mostDigits);
    const char* const first = std::to_address(digits.begin());
    uint32_t point = 0;
    offset_ += std::from_chars(first, first + digits.size(), point, base).ptr - first;
    return point;
  }

  std::string_view source_;
  std::deque<std::string>& texts_;
  CompileMeter& meter_;
  uint32_t offset_ = 0;
  std::vector<Token> tokens_;
  std::vector<std::string_view> indents_{""};
  std::vector<uint32_t> brackets_;  // Where each open one is.
};

}  // namespace

std::vector<Token> tokenize(std::string_view source, std::deque<std::string>& texts, CompileMeter& meter) {
  return Lexer(source, texts, meter).run();
}

void refuse(Span span, std::string_view what, std::string_view instead) {
  throw Diagnostic{"unsupported", span, concat({what, " is not in this subset of Python"}), std::string(instead)};
}

}  // namespace myxo::python
