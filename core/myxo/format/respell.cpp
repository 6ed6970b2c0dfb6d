#include "myxo/format/respell.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

#include "base/text.h"
#include "myxo/format/words.h"
#include "myxo/syntax/lexer.h"

namespace myxo {
namespace {

using enum TokenKind;

struct Synonym {
  std::string_view foreign;
  TokenKind kind;
};

constexpr std::array kSynonyms{
    Synonym{"if", When},    Synonym{"else", Otherwise}, Synonym{"while", Reinforce}, Synonym{"return", Report},
    Synonym{"true", Live},  Synonym{"True", Live},      Synonym{"false", Dead},      Synonym{"False", Dead},
    Synonym{"null", Void},  Synonym{"None", Void},      Synonym{"let", Seed},        Synonym{"const", Seed},
    Synonym{"var", Seed},   Synonym{"function", Agent}, Synonym{"try", Attempt},     Synonym{"catch", Rescue},
    Synonym{"throw", Fail}, Synonym{"&&", And},         Synonym{"||", Or},           Synonym{"!", Not},
    Synonym{"===", Equal},  Synonym{"!==", NotEqual},
};

// A token, as it will be written.
struct Piece {
  TokenKind kind;
  bool startsLine;
  std::string gap;  // The blanks and comments before it.
  std::string text;
  size_t closer = 0;  // For an opening bracket that has one.
};

// The inside of a string in single quotes, in double ones.
std::string requoted(std::string_view inside, bool interpolates) {
  std::string text = "\"";
  for (size_t i = 0; i < inside.size(); ++i) {
    if (inside[i] == '"' || (inside[i] == '{' && !interpolates)) text += '\\';
    if (inside[i] == '\\' && i + 1 < inside.size()) text += inside[i++];
    text += inside[i];
  }
  return text += '"';
}

// Where the string in single quotes that starts at `begin` has its closing quote, if that is on its line.
size_t closingQuote(std::string_view text, size_t begin) {
  size_t at = begin + 1;
  while (at < text.size() && text[at] != '\'' && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
  return at < text.size() && text[at] == '\'' ? at : std::string_view::npos;
}

// Reads `//` comments and strings in single quotes too. The last piece is `End`.
std::vector<Piece> piecesOf(std::string_view text) {
  std::vector<Piece> pieces;
  Lexer lexer(text);
  std::string gap;
  for (size_t offset = 0; pieces.empty() || pieces.back().kind != End;) {
    const auto [kind, startsLine, span] = lexer.next();
    gap += text.substr(offset, span.begin - offset);
    Piece piece{kind, startsLine, "", std::string(text.substr(span.begin, span.end - span.begin))};
    offset = span.end;
    // After a value, `//` may be Python's whole division.
    if (piece.text == "//" && (startsLine || pieces.back().text == ";" || pieces.back().text.ends_with('{'))) {
      lexer.skipTo(offset = std::min(text.find('\n', offset), text.size()));
      gap += concat({"#", text.substr(span.end, offset - span.end)});
      continue;
    }
    const bool followsF = gap.empty() && !pieces.empty() && pieces.back().text == "f";
    if (const size_t end = piece.text == "'" ? closingQuote(text, span.begin) : std::string_view::npos;
        end != std::string_view::npos) {
      piece.kind = Text;
      piece.text = requoted(text.substr(span.end, end - span.end), followsF);
      lexer.skipTo(offset = end + 1);
    }
    if (followsF && (piece.kind == Text || piece.kind == TextOpen)) {
      gap = std::move(pieces.back().gap);
      piece.startsLine = pieces.back().startsLine;
      pieces.pop_back();
    }
    piece.gap = std::exchange(gap, {});
    pieces.push_back(std::move(piece));
  }
  return pieces;
}

constexpr bool isOpener(TokenKind kind) {
  return kind == LeftParen || kind == LeftBracket || kind == LeftBrace || kind == TextOpen;
}

class Respeller {
 public:
  Respeller(std::string_view text, std::span<const std::string> hostNames)
      : pieces_(piecesOf(text)), ownNames_(hostNames.begin(), hostNames.end()) {
    std::vector<size_t> open;
    for (size_t i = 0; i < pieces_.size(); ++i) {
      if (isOpener(kind(i))) open.push_back(i);
      if ((format::isCloser(kind(i)) || kind(i) == TextClose) && !open.empty()) {
        pieces_[open.back()].closer = i;
        open.pop_back();
      }
      const bool isDeclared = kind(i - 1) == Seed || kind(i - 1) == Agent || kind(i - 1) == Each;
      if (kind(i) == Name && isDeclared) ownNames_.insert(pieces_[i].text);
    }
  }

  std::string result() {
    for (size_t i = 0; i < pieces_.size(); ++i) {
      for (const auto& [foreign, meant] : kSynonyms) {
        if (is(i, foreign)) translateWord(i, meant);
      }
    }
    for (size_t i = 0; i < pieces_.size(); ++i) reshape(i);
    std::string text;
    for (const Piece& piece : pieces_) text.append(piece.gap).append(piece.text);
    return text;
  }

 private:
  // These take any index, so that the rules can look around freely.
  [[nodiscard]] TokenKind kind(size_t i) const { return i < pieces_.size() ? pieces_[i].kind : End; }
  [[nodiscard]] size_t closer(size_t i) const { return i < pieces_.size() ? pieces_[i].closer : 0; }
  [[nodiscard]] bool is(size_t i, std::string_view foreign) const {
    if (i >= pieces_.size() || pieces_[i].text != foreign) return false;
    const bool isKey =
        kind(i - 1) == Dot || (kind(i + 1) == Colon && (kind(i - 1) == LeftBrace || kind(i - 1) == Comma));
    return !isKey && !ownNames_.contains(pieces_[i].text);
  }
  [[nodiscard]] bool endsStatement(size_t i) const {
    return kind(i + 1) == End || kind(i + 1) == RightBrace || pieces_[i + 1].startsLine || is(i + 1, ";");
  }

  // A mark that becomes a word needs the spaces around it.
  void write(size_t i, std::string_view text) {
    const bool touchesBefore = i > 0 && pieces_[i].gap.empty() && !isOpener(kind(i - 1));
    const bool touchesAfter = pieces_[i + 1].gap.empty() && isNamePart(text.back());
    const bool wasWord = isNameStart(pieces_[i].text[0]);
    pieces_[i].text = concat({!wasWord && touchesBefore ? " " : "", text, !wasWord && touchesAfter ? " " : ""});
  }
  // A space is left, lest two words join.
  void drop(size_t i) { pieces_[i].text = " "; }
  void dropBrackets(size_t opener) {
    if (kind(opener) != LeftParen || closer(opener) == 0) return;
    drop(opener);
    drop(closer(opener));
  }

  void translateWord(size_t i, TokenKind meant) {
    const bool isBareReturn = meant == Report && endsStatement(i);
    write(i, isBareReturn ? "report void" : spellingOf(meant));
    pieces_[i].kind = meant;
    const bool isWholeCondition = kind(closer(i + 1) + 1) == LeftBrace;
    if ((meant == When || meant == Reinforce) && isWholeCondition) dropBrackets(i + 1);
  }

  void reshape(size_t i) {
    const bool opensStatement =
        i == 0 || pieces_[i].startsLine || kind(i - 1) == LeftBrace || pieces_[i - 1].text == "\n";
    if (is(i, ";")) {
      pieces_[i].text = endsStatement(i) ? "" : "\n";
    } else if (is(i, "elif")) {
      write(i, "otherwise when");
    } else if (is(i, "++") && endsStatement(i)) {
      write(i, "+= 1");
    } else if (is(i, "=>")) {
      reshapeArrow(i);
    } else if ((is(i, "Math") || is(i, "Object")) && kind(i + 1) == Dot) {
      pieces_[i].text = pieces_[i + 1].text = "";
    } else if (kind(i) == For) {
      reshapeLoopHead(i);
    } else if (kind(i) == Rescue) {
      kind(i + 1) == LeftBrace ? write(i, "rescue err") : dropBrackets(i + 1);
    } else if (opensStatement && is(i, "console") && kind(i + 1) == Dot && kind(i + 3) == LeftParen) {
      pieces_[i].text = pieces_[i + 1].text = "";
      reshapePrint(i + 2);
    } else if (opensStatement && (is(i, "print") || (kind(i) == Emit && holdsSeveral(i + 1)))) {
      reshapePrint(i);
    }
  }

  // The first token from `i` on, outside brackets, that ends an expression in a list.
  [[nodiscard]] size_t endOfItem(size_t i) const {
    while (kind(i) != Comma && kind(i) != End && !format::isCloser(kind(i))) i = std::max(i, closer(i)) + 1;
    return i;
  }

  [[nodiscard]] bool holdsSeveral(size_t opener) const {
    return kind(opener) == LeftParen && kind(endOfItem(opener + 1)) == Comma;
  }

  void reshapePrint(size_t word) {
    if (kind(word + 1) != LeftParen || closer(word + 1) == 0 || !endsStatement(closer(word + 1))) return;
    pieces_[word].text = closer(word + 1) == word + 2 ? "emit \"\"" : "emit";
    dropBrackets(word + 1);
  }

  // `x => value` and `(a, b) => value`, as an argument.
  void reshapeArrow(size_t arrow) {
    size_t first = arrow - 1;
    while (kind(arrow - 1) == RightParen && (kind(first) == RightParen || kind(first) == Name || kind(first) == Comma))
      --first;
    const size_t end = endOfItem(arrow + 1);
    if ((kind(first) != Name && closer(first) != arrow - 1) || kind(end) == End || end == arrow + 1) return;
    pieces_[first].text = kind(first) == Name ? concat({"agent(", pieces_[first].text, ")"}) : "agent(";
    const bool hasBlock = kind(arrow + 1) == LeftBrace && kind(arrow + 3) != Colon;
    pieces_[arrow].text = hasBlock ? "" : "{ report ";
    if (!hasBlock) pieces_[end].gap.insert(0, " }");
  }

  // `for x in`, `for (k, v) in` and `for (const [k, v] of items)`.
  void reshapeLoopHead(size_t keyword) {
    const auto isPartOfHead = [&](size_t i) {
      return kind(i) == Each || kind(i) == Seed || kind(i) == Comma || kind(i) == LeftParen || kind(i) == LeftBracket ||
             kind(i) == RightParen || kind(i) == RightBracket || (kind(i) == Name && !is(i, "of"));
    };
    size_t in = keyword + 1;
    while (isPartOfHead(in)) ++in;
    if (kind(in) != In && !is(in, "of")) return;
    write(in, "in");
    if (kind(keyword + 1) != Each) write(keyword, "for each");
    for (size_t i = keyword + 1; i < in; ++i) {
      if (closer(i) > 0) drop(closer(i));
      if (closer(i) > 0 || kind(i) == Seed) drop(i);
    }
  }

  std::vector<Piece> pieces_;
  std::set<std::string> ownNames_;
};

}  // namespace

std::string respell(std::string_view text, std::span<const std::string> hostNames) {
  return Respeller(text, hostNames).result();
}

}  // namespace myxo
