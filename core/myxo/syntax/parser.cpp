#include "myxo/syntax/parser.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/sorting.h"
#include "base/text.h"
#include "base/utf8.h"
#include "myxo/syntax/habits.h"
#include "myxo/syntax/mistakes.h"
#include "myxo/syntax/parse.h"

namespace myxo {
namespace {

std::string describeToken(const Token& token, std::string_view text) {
  switch (token.kind) {
    case TokenKind::End: return "the end of the file";
    case TokenKind::Text:
    case TokenKind::TextOpen: return "a string";
    case TokenKind::TextMiddle:
    case TokenKind::TextClose: return "`}`";
    default: return concat({isKeyword(token.kind) ? "the keyword " : "", quote(text)});
  }
}

std::string describeStray(std::string_view text) {
  size_t offset = 0;
  const char32_t point = utf8::decode(text, offset);
  if (point == '`') return "a backtick";
  if (!isControl(text[0]) && !isSpace(point)) return quote(text);
  std::string code = "U+";
  for (int shift = 12; shift >= 0; shift -= 4) code += "0123456789ABCDEF"[point >> shift & 0xF];
  return concat({"the character ", code});
}

}  // namespace

void requireReadable(const Source& source) {
  if (source.text().size() > kMaxSourceBytes) {
    throw Diagnostic{"source-too-large",
                     {},
                     concat({"the source is over the limit of ", kMaxSourceBytes, " bytes"}),
                     "pass data through `globals`, and split code into modules"};
  }
  if (const size_t bad = utf8::firstInvalid(source.text()); bad != std::string_view::npos) {
    const auto offset = static_cast<uint32_t>(bad);
    throw Diagnostic{"encoding", {offset, offset}, "the source is not valid UTF-8", "save the file as UTF-8"};
  }
}

ast::Tree parse(const Source& source, CompileMeter& meter, std::vector<Diagnostic>* errors) {
  requireReadable(source);
  ast::Tree tree = Parser(source, meter, errors).file();
  for (Diagnostic& mistake : findMistakes(source, tree)) {
    if (!errors) throw std::move(mistake);
    const auto next = std::ranges::upper_bound(tree.broken, mistake.span.begin, {}, &Span::end);
    const bool isMisread = next != tree.broken.end() && next->begin < mistake.span.end;
    if (!isMisread && errors->size() < kMostDiagnostics) errors->push_back(std::move(mistake));
  }
  return tree;
}

ast::Tree parse(const Source& source, std::vector<Diagnostic>* errors) {
  CompileMeter unlimited;
  return parse(source, unlimited, errors);
}

Parser::Parser(const Source& source, std::string_view lexed, CompileMeter& meter, std::vector<Diagnostic>* errors)
    : source_(source), meter_(meter), errors_(errors), lexer_(lexed), current_(lexer_.next()), next_(lexer_.next()) {}

Parser::Nested::Nested(Parser& parser, Lines lines) : parser_(parser), outerLines_(parser.lines_) {
  if (parser.nesting_ == kMaxNesting) {
    throw Diagnostic{"too-deep", parser.current_.span, concat({"this is nested more than ", kMaxNesting, " deep"}),
                     "give inner parts a name with `seed` or `agent`"};
  }
  ++parser.nesting_;
  parser.lines_ = lines;
}

Parser::Nested::~Nested() {
  --parser_.nesting_;
  parser_.lines_ = outerLines_;
}

Token Parser::advance() {
  meter_.add(kBytesPerToken + current_.span.end - current_.span.begin);
  previous_ = std::exchange(current_, std::exchange(next_, lexer_.next()));
  return previous_;
}

// For `(`, `[` and `-`, which could also start a statement.
bool Parser::atContinuation(TokenKind kind) const {
  return at(kind) && (!current_.startsLine || lines_ == Lines::Glue);
}

std::string Parser::decode(const Token& token) const { return decodeText(text(token), token.span.begin); }

std::string Parser::textValue(const Token& token) {
  try {
    return decode(token);
  } catch (Diagnostic& error) {
    fail(error.code, error.span, std::move(error.message), error.hint);
    return {};
  }
}

void Parser::offer(std::string_view word) {
  if (atCaret() && std::ranges::count(notes_->wordsAtCaret, word) == 0) notes_->wordsAtCaret.push_back(word);
}

void Parser::offer(std::initializer_list<TokenKind> keywords) {
  if (!notes_) return;
  for (const TokenKind keyword : keywords) offer(spellingOf(keyword));
}

Token Parser::advanceAs(Role role) {
  if (notes_) notes_->roles.emplace_back(current_.span.begin, role);
  return advance();
}

bool Parser::accept(TokenKind kind) {
  if (notes_ && isKeyword(kind)) offer({kind});
  if (!at(kind)) return false;
  advance();
  return true;
}

bool Parser::acceptWord(std::string_view word) {
  offer(word);
  if (!atWord(word)) return false;
  advanceAs(Role::Keyword);
  return true;
}

bool Parser::expect(TokenKind kind, std::string_view hint) {
  if (accept(kind)) return true;
  failExpecting(quote(spellingOf(kind)), hint);
  return false;
}

void Parser::expectWord(std::string_view word, std::string_view hint) {
  if (!acceptWord(word)) failExpecting(quote(word), hint);
}

void Parser::close(TokenKind kind, const Token& opener, std::string_view hint) {
  if (accept(kind)) return;
  const std::string closer = quote(spellingOf(kind));
  const std::string opened = quote(spellingOf(opener.kind));
  if (at(TokenKind::End)) {
    return fail("unclosed-bracket", opener.span, concat({"this ", opened, " is never closed"}),
                concat({"end it with ", closer}));
  }
  if (kind == TokenKind::RightBrace && openBraces_.count++ == 0) openBraces_.lineStart = lineStart_;
  failExpecting(concat({closer, " to close the ", opened, " on line ", source_.line(opener.span.begin)}), hint);
}

ast::Name Parser::name(std::string_view hint) {
  if (isKeyword(current_.kind)) {
    fail("reserved-word", current_.span, concat({"expected a name, but ", quote(text(current_)), " is a keyword"}),
         concat({"choose another name, such as `my_", text(current_), "`; ", hint}));
    if (!current_.startsLine) advance();
    return nameAt(nothingHere());
  }
  if (!accept(TokenKind::Name)) {
    failExpecting("a name", hint);
    return nameAt(nothingHere());
  }
  if (text(previous_).size() > kLongestName) {
    fail("too-large", previous_.span, concat({"this name is over ", kLongestName, " characters long"}),
         "choose a shorter one");
  }
  return nameAt(previous_.span);
}

ast::Name Parser::nameAt(Span span) {
  const auto [found, isNew] = symbolsByText_.try_emplace(source_.text(span), tree_.symbols.size());
  if (isNew) {
    meter_.add(kBytesPerSymbol);
    tree_.symbols.push_back({.text = found->first});
  }
  return {found->second, tree_.nameCount++, span};
}

Type Parser::annotation() {
  if (!accept(TokenKind::Colon)) return Type::Any;
  for (size_t type = 0; type < kAnnotationNames.size(); ++type) {
    offer(kAnnotationNames[type]);
    if (text(current_) != kAnnotationNames[type]) continue;
    advanceAs(Role::Type);
    return static_cast<Type>(type);
  }
  const bool isBeingTyped = atCaret();
  if (isBeingTyped) notes_->roles.emplace_back(current_.span.begin, Role::Type);
  failExpecting("a type",
                "the types are number, string, bool, list, mesh, agent, void and any; a block stands in `{ }`");
  if (!isBeingTyped && !current_.startsLine) accept(TokenKind::Name);
  return Type::Any;
}

void Parser::requireDistinct(std::vector<ast::Name> names, std::string_view where) {
  sortBy(names, [](const ast::Name& each) { return std::pair(each.symbol, each.id); });
  const auto twin = std::ranges::adjacent_find(names, {}, &ast::Name::symbol);
  if (twin == names.end()) return;
  fail("duplicate-name", twin[1].span, concat({quote(tree_.text(*twin)), " is bound twice in ", where}),
       "give each its own name");
}

// Only what could hardly be the middle of a statement, so that one mistake gives one error.
bool Parser::atStatementStart() const {
  using enum TokenKind;
  if (at(Agent)) return next_.kind == Name;
  if (at(Name)) {
    const bool followsEnd = previous_.kind != Comma && previous_.kind != LeftParen && previous_.kind != LeftBracket;
    return current_.startsLine && followsEnd && next_.kind != Colon && next_.kind != Comma;
  }
  constexpr std::array kStarters{Seed,  Decay,  Emit,  When, Reinforce, For,   Report, Attempt, Fail,
                                 Weave, Expose, Needs, Test, Expect,    Match, Give,   Take,    Yield};
  return std::ranges::count(kStarters, current_.kind) > 0 && (current_.startsLine || text(previous_) == ";");
}

// Up to the last token read.
void Parser::markBroken(uint32_t begin) {
  std::vector<Span>& broken = tree_.broken;
  for (; !broken.empty() && broken.back().end >= begin; broken.pop_back()) begin = std::min(begin, broken.back().begin);
  broken.push_back({begin, std::max(begin, previous_.span.end)});
}

void Parser::resumeIfClear() {
  if (!at(TokenKind::End) && !atStatementStart()) return;
  if (std::exchange(isRecovering_, false)) {
    markBroken(brokenFrom_);
    suspect_.reset();
  }
  // A brace that may never close ends where the indentation says.
  if (openBraces_.count == 0 || !current_.startsLine || !isKeyword(current_.kind) || next_.kind == TokenKind::Colon)
    return;
  if (source_.position(current_.span.begin).column > source_.position(openBraces_.lineStart).column) return;
  markBroken(std::exchange(openBraces_, {}).lineStart);
}

// `if x { ... }` is a name, a name and a broken mesh. The mesh is where the parser stops, but `if` is what is wrong.
void Parser::noteHabit() {
  if (current_.startsLine && !at(TokenKind::LeftBrace)) suspect_.reset();
  if (suspect_ || !at(TokenKind::Name) || next_.kind == TokenKind::Assign) return;
  if (!symbolsByText_.contains(text(current_))) suspect_ = current_;
}

// `function(x) { ... }` as a value is a call and then a stray block.
void Parser::noteHabitInValue() {
  if (next_.kind == TokenKind::Assign || symbolsByText_.contains(text(current_))) return;
  if (hintForForeignWord(text(current_)) == hintForForeignWord("function")) suspect_ = current_;
}

std::string Parser::hintForSuspect() const {
  if (!suspect_) return {};
  const std::string_view word = text(*suspect_);
  // Only a word that stands apart can be a misspelt keyword: `tests(` is a call.
  if (!source_.text().substr(suspect_->span.end).starts_with(' ')) return std::string(hintForForeignWord(word));
  return hintForUnknownName(word, [](NearMiss&) {});
}

void Parser::fail(std::string_view code, Span span, std::string message, std::string_view hint) {
  if (!errors_) throw Diagnostic{code, span, std::move(message), std::string(hint)};
  if (isReporting()) errors_->push_back({code, span, std::move(message), std::string(hint)});
  // What stood before it on its line is in doubt too: `let x = ;` parses as `let` and then a broken statement.
  if (!std::exchange(isRecovering_, true)) brokenFrom_ = lineStart_;
}

void Parser::failExpecting(std::string_view wanted, std::string_view hint) {
  Diagnostic error = isReporting() ? unexpected(wanted, hint) : Diagnostic{};
  fail(error.code, error.span, std::move(error.message), error.hint);
  // A word that is being typed is the start of what was wanted.
  if (atCaret()) advance();
}

ast::Expression Parser::missing(std::string_view wanted, std::string_view hint) {
  failExpecting(wanted, hint);
  return {nothingHere(), ast::Invalid{}};
}

Diagnostic Parser::unexpected(std::string_view wanted, std::string_view hint) const {
  const Span here = current_.span;
  if (const std::string habit = hintForSuspect(); suspect_ && !habit.empty()) {
    const std::string stray = at(TokenKind::Stray) ? hintForStray(source_.text().substr(here.begin)) : habit;
    return {"foreign-syntax", suspect_->span, concat({quote(text(*suspect_)), " is not a Myxo keyword"}),
            stray == habit ? habit : concat({habit, ". And for ", describeStray(text(current_)), ": ", stray})};
  }
  if (at(TokenKind::Stray)) {
    return {"foreign-syntax", here, concat({describeStray(text(current_)), " is not part of Myxo"}),
            hintForStray(source_.text().substr(here.begin))};
  }
  if (at(TokenKind::Unclosed)) {
    return {"unclosed-string",
            {here.begin, here.begin + 1},
            "this string is never closed",
            R"(end it with `"`. Inside a string, write `\"` for a quote and `\{` for a brace)"};
  }
  if (source_.text().substr(0, previous_.span.end).ends_with("--")) {
    return {
        "foreign-syntax", {previous_.span.end - 2, previous_.span.end}, "`--` is not part of Myxo", "write `x -= 1`"};
  }
  const std::string_view habit = at(TokenKind::Name) ? hintForForeignWord(text(current_)) : "";
  return {"unexpected-token", at(TokenKind::End) ? previous_.span : here,
          concat({"expected ", wanted, ", but found ", describeToken(current_, text(current_))}),
          std::string(habit.empty() ? hint : habit)};
}

}  // namespace myxo
