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
    if (errors->size() < kMostDiagnostics) errors->push_back(std::move(mistake));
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
  if (at(TokenKind::LeftBrace) || at(TokenKind::TextOpen)) ++braceDepth_;
  if (at(TokenKind::RightBrace) || at(TokenKind::TextClose)) --braceDepth_;
  previous_ = std::exchange(current_, std::exchange(next_, lexer_.next()));
  return previous_;
}

// For `(`, `[` and `-`, which could also start a statement.
bool Parser::atContinuation(TokenKind kind) const {
  return at(kind) && (!current_.startsLine || lines_ == Lines::Glue);
}

std::string Parser::decode(const Token& token) const { return decodeText(text(token), token.span.begin); }

bool Parser::accept(TokenKind kind) {
  if (!at(kind)) return false;
  advance();
  return true;
}

bool Parser::acceptWord(std::string_view word) { return atWord(word) && accept(TokenKind::Name); }

void Parser::expect(TokenKind kind, std::string_view hint) {
  if (!accept(kind)) failExpecting(quote(spellingOf(kind)), hint);
}

void Parser::expectWord(std::string_view word, std::string_view hint) {
  if (!acceptWord(word)) failExpecting(quote(word), hint);
}

void Parser::close(TokenKind kind, const Token& opener, std::string_view hint) {
  if (accept(kind)) return;
  const std::string closer = quote(spellingOf(kind));
  const std::string opened = quote(spellingOf(opener.kind));
  if (at(TokenKind::End)) {
    fail("unclosed-bracket", opener.span, concat({"this ", opened, " is never closed"}),
         concat({"end it with ", closer}));
  }
  failExpecting(concat({closer, " to close the ", opened, " on line ", source_.line(opener.span.begin)}), hint);
}

ast::Name Parser::name(std::string_view hint) {
  if (isKeyword(current_.kind)) {
    fail("reserved-word", current_.span, concat({"expected a name, but ", quote(text(current_)), " is a keyword"}),
         concat({"choose another name, such as `my_", text(current_), "`; ", hint}));
  }
  if (!accept(TokenKind::Name)) failExpecting("a name", hint);
  if (text(previous_).size() > kLongestName) {
    fail("too-large", previous_.span, concat({"this name is over ", kLongestName, " characters long"}),
         "choose a shorter one");
  }
  const auto [found, isNew] = symbolsByText_.try_emplace(text(previous_), tree_.symbols.size());
  if (isNew) {
    meter_.add(kBytesPerSymbol);
    tree_.symbols.push_back({.text = found->first});
  }
  return {found->second, tree_.nameCount++, previous_.span};
}

Type Parser::annotation() {
  if (!accept(TokenKind::Colon)) return Type::Any;
  for (size_t type = 0; type < kAnnotationNames.size(); ++type) {
    if (text(current_) != kAnnotationNames[type]) continue;
    advance();
    return static_cast<Type>(type);
  }
  failExpecting("a type",
                "the types are number, string, bool, list, mesh, agent, void and any; a block stands in `{ }`");
}

void Parser::requireDistinct(std::vector<ast::Name> names, std::string_view where) const {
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

// Moves on to the next statement of the block that `first` was in, or to that block's end.
void Parser::skipBrokenStatement(const Token& first, int64_t braceDepth) {
  const uint32_t column = source_.position(first.span.begin).column;
  const auto atResumption = [&] {
    if (current_.span.begin == first.span.begin) return false;
    if (braceDepth_ <= braceDepth) return (at(TokenKind::RightBrace) && nesting_ > 0) || atStatementStart();
    // Inside a brace that may never close, go by the indentation.
    return current_.startsLine && isKeyword(current_.kind) && next_.kind != TokenKind::Colon && atStatementStart() &&
           source_.position(current_.span.begin).column <= column;
  };
  while (!at(TokenKind::End) && !atResumption()) advance();
  braceDepth_ = braceDepth;
  // What stood before it on its line is in doubt too: `let x = ;` parses as `let` and then a broken statement.
  Span skipped{std::min(lineStart_, first.span.begin), previous_.span.end};
  while (!tree_.skipped.empty() && tree_.skipped.back().end >= skipped.begin) {
    skipped.begin = std::min(skipped.begin, tree_.skipped.back().begin);
    tree_.skipped.pop_back();
  }
  tree_.skipped.push_back(skipped);
  suspect_.reset();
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
  throw Diagnostic{code, span, std::move(message), std::string(hint)};
}

void Parser::failExpecting(std::string_view wanted, std::string_view hint) const {
  const Span here = current_.span;
  if (const std::string habit = hintForSuspect(); suspect_ && !habit.empty()) {
    const std::string stray = at(TokenKind::Stray) ? hintForStray(source_.text().substr(here.begin)) : habit;
    fail("foreign-syntax", suspect_->span, concat({quote(text(*suspect_)), " is not a Myxo keyword"}),
         stray == habit ? habit : concat({habit, ". And for ", describeStray(text(current_)), ": ", stray}));
  }
  if (at(TokenKind::Stray)) {
    fail("foreign-syntax", here, concat({describeStray(text(current_)), " is not part of Myxo"}),
         hintForStray(source_.text().substr(here.begin)));
  }
  if (at(TokenKind::Unclosed)) {
    fail("unclosed-string", {here.begin, here.begin + 1}, "this string is never closed",
         R"(end it with `"`. Inside a string, write `\"` for a quote and `\{` for a brace)");
  }
  if (source_.text().substr(0, previous_.span.end).ends_with("--")) {
    fail("foreign-syntax", {previous_.span.end - 2, previous_.span.end}, "`--` is not part of Myxo", "write `x -= 1`");
  }
  const std::string_view habit = at(TokenKind::Name) ? hintForForeignWord(text(current_)) : "";
  fail("unexpected-token", at(TokenKind::End) ? previous_.span : here,
       concat({"expected ", wanted, ", but found ", describeToken(current_, text(current_))}),
       habit.empty() ? hint : habit);
}

}  // namespace myxo
