// token.h: the kinds of token. A keyword or a punctuation mark is spelt once, here.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/source.h"

namespace myxo {

// clang-format off
#define MYXO_KEYWORDS(X)                                                                                     \
  X(Seed, "seed") X(Decay, "decay") X(Emit, "emit") X(When, "when") X(Otherwise, "otherwise")                \
  X(Reinforce, "reinforce") X(Times, "times") X(For, "for") X(Each, "each") X(In, "in") X(Agent, "agent")    \
  X(Report, "report") X(Attempt, "attempt") X(Rescue, "rescue") X(Fail, "fail") X(Weave, "weave")            \
  X(Expose, "expose") X(As, "as") X(Needs, "needs") X(Live, "live") X(Dead, "dead") X(Void, "void")          \
  X(And, "and") X(Or, "or") X(Not, "not") X(Test, "test") X(Expect, "expect") X(Match, "match")              \
  X(Dispatch, "dispatch") X(Gather, "gather") X(Spawn, "spawn") X(Give, "give") X(Take, "take")              \
  X(Yield, "yield")

// A mark stands before any other that it starts with, and the comparisons stand together. So do the compound
// assignments, in the order of their operators.
#define MYXO_MARKS(X)                                                                                        \
  X(Ellipsis, "...") X(Equal, "==") X(NotEqual, "!=") X(LessEqual, "<=") X(GreaterEqual, ">=") X(Less, "<")  \
  X(Greater, ">") X(Assign, "=") X(PlusAssign, "+=") X(MinusAssign, "-=") X(StarAssign, "*=")                \
  X(SlashAssign, "/=") X(PercentAssign, "%=")                                                                \
  X(Plus, "+") X(Minus, "-") X(Star, "*") X(Slash, "/") X(Percent, "%")                                      \
  X(Pipe, "|") X(Comma, ",") X(Colon, ":") X(LeftParen, "(") X(RightParen, ")") X(LeftBracket, "[")          \
  X(RightBracket, "]") X(LeftBrace, "{") X(RightBrace, "}") X(Dot, ".")
// clang-format on

#define MYXO_AS_ENUM(name, spelling) name,
enum class TokenKind : uint8_t {
  MYXO_KEYWORDS(MYXO_AS_ENUM) MYXO_MARKS(MYXO_AS_ENUM) Name,
  Number,
  Text,        // "plain", or r"raw"
  TextOpen,    // "up to an interpolation {
  TextMiddle,  // } between two {
  TextClose,   // } after the last"
  Unclosed,    // A string that the file ends in.
  Stray,       // Characters that mean nothing in Myxo.
  End,
};
#undef MYXO_AS_ENUM

struct Spelling {
  TokenKind kind;
  std::string_view text;
};

#define MYXO_AS_SPELLING(name, spelling) Spelling{TokenKind::name, spelling},
inline constexpr std::array kKeywords{MYXO_KEYWORDS(MYXO_AS_SPELLING)};
inline constexpr std::array kMarks{MYXO_MARKS(MYXO_AS_SPELLING)};
#undef MYXO_AS_SPELLING

constexpr bool isKeyword(TokenKind kind) { return static_cast<size_t>(kind) < kKeywords.size(); }

constexpr bool isComparison(TokenKind kind) { return kind >= TokenKind::Equal && kind <= TokenKind::Greater; }

constexpr bool isCompoundAssignment(TokenKind kind) {
  return kind >= TokenKind::PlusAssign && kind <= TokenKind::PercentAssign;
}

// `+` for `+=`, and so on.
constexpr TokenKind operatorOf(TokenKind assignment) {
  return static_cast<TokenKind>(static_cast<int>(assignment) - static_cast<int>(TokenKind::PlusAssign) +
                                static_cast<int>(TokenKind::Plus));
}

// From loosest to tightest; 0 if it is not a binary operator.
constexpr int precedenceOf(TokenKind kind) {
  using enum TokenKind;
  switch (kind) {
    case Pipe: return 1;
    case Or: return 2;
    case And: return 3;
    case Equal:
    case NotEqual: return 4;
    case In: return 5;
    case Less:
    case LessEqual:
    case Greater:
    case GreaterEqual: return 6;
    case Plus:
    case Minus: return 7;
    case Star:
    case Slash:
    case Percent: return 8;
    default: return 0;
  }
}

// Only for keywords and marks.
constexpr std::string_view spellingOf(TokenKind kind) {
  const auto index = static_cast<size_t>(kind);
  return isKeyword(kind) ? kKeywords[index].text : kMarks[index - kKeywords.size()].text;
}

struct Token {
  TokenKind kind = TokenKind::End;
  bool startsLine = false;
  Span span;
};

}  // namespace myxo
