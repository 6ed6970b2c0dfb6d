// symbols.h: what each word of a file is, and which declaration each name means, however broken the file is.
// It is read off the parser's tree and the resolver's references, so it agrees with a run.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "myxo/editor/kind.h"
#include "myxo/syntax/parser.h"

namespace myxo::editor {

inline constexpr uint32_t kNone = UINT32_MAX;

struct Word {
  Token token;
  Role role = Role::Plain;
  uint32_t declaration = kNone;  // The one that it makes or means.
};

struct Declaration {
  Kind kind = Kind::Variable;
  Span name;
  Span whole;
  Span head;                  // What to show of it: an agent without its body, say.
  Span above;                 // The blanks and comments before it.
  uint32_t scope = kNone;     // A test and a `needs` seed nothing, and have none.
  uint32_t seededAt = kNone;  // The offset from which it exists.
};

struct Scope {
  Span span;
  bool isAgent = false;
};

// One whose path doesn't interpolate.
struct Weave {
  std::string path;
  uint32_t pathWord = 0;
  uint32_t alias = kNone;  // A declaration.
};

struct SymbolTable {
  std::string_view source;
  std::vector<Word> words;                // The last is the end of the file.
  std::vector<Declaration> declarations;  // In source order.
  std::vector<Scope> scopes;              // The first is the top level.
  std::vector<Weave> weaves;
  std::vector<uint32_t> exposed;               // Words.
  std::vector<std::string_view> wordsAtCaret;  // The keywords and types that could stand there.

  [[nodiscard]] std::string_view text(Span span) const { return source.substr(span.begin, span.end - span.begin); }
  [[nodiscard]] std::string_view text(const Word& word) const { return text(word.token.span); }
  // The word that holds the offset, or else a name that ends there, or else kNone.
  [[nodiscard]] uint32_t wordAt(uint32_t offset) const;
};

// Points into `source`, which has no byte-order mark. What the parser would refuse whole, for its size or its
// encoding, is taken as empty. A file that passes another of its limits has words and nothing else. The word that holds
// `caret` is read as one that is still being typed.
SymbolTable symbolsOf(std::string_view source, uint32_t caret = kNone);

}  // namespace myxo::editor
