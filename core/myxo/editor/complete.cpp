#include "myxo/editor/complete.h"

#include <algorithm>
#include <set>
#include <string>
#include <tuple>

#include "base/text.h"

namespace myxo::editor {
namespace {

// Innermost first, and in each scope the latest first. An agent also sees what is seeded around it further down.
std::vector<const Declaration*> inScope(const SymbolTable& symbols, uint32_t caret) {
  // Scopes are numbered as they open, so of those around the caret a lower number is further out.
  uint32_t innermostAgent = 0;
  for (uint32_t id = 0; id < symbols.scopes.size(); ++id) {
    if (symbols.scopes[id].isAgent && symbols.scopes[id].span.contains(caret)) innermostAgent = id;
  }
  std::vector<const Declaration*> found;
  for (const Declaration& each : symbols.declarations) {
    if (each.scope == kNone || !symbols.scopes[each.scope].span.contains(caret)) continue;
    if (each.seededAt <= caret || each.scope < innermostAgent) found.push_back(&each);
  }
  std::ranges::sort(found, std::ranges::greater{}, [&](const Declaration* each) {
    return std::tuple(each->scope, each->seededAt <= caret, each->name.begin);
  });
  return found;
}

std::vector<Description> namesAt(const Document& document, uint32_t index, uint32_t caret) {
  const SymbolTable& symbols = document.symbols();
  const Word& word = symbols.words[index];
  const bool isNeed = word.role == Role::Declares && symbols.declarations[word.declaration].kind == Kind::Capability;
  std::vector<Description> names;
  std::set<std::string_view> taken;
  Meanings others;
  if (word.role == Role::Uses) {
    for (const Declaration* each : inScope(symbols, caret)) {
      if (names.size() == kMostOwnNames) break;
      if (taken.insert(symbols.text(each->name)).second) names.push_back(describe(symbols, *each));
    }
    others = document.predefined();
  } else if (isNeed || word.role == Role::Grants) {
    others = document.capabilities();
  } else if (word.role == Role::Key || word.token.kind == TokenKind::Text || word.token.kind == TokenKind::Unclosed) {
    others = document.membersAt(index);
  }
  for (const bool wantsBuiltins : {false, true}) {
    for (auto& [name, meaning] : others) {
      const bool isDeclared = isNeed && meaning.definition;
      if (isDeclared || taken.contains(name) || (meaning.description.kind == Kind::Builtin) != wantsBuiltins) continue;
      names.push_back(meaning.description);
    }
  }
  return names;
}

}  // namespace

Completions complete(std::string_view source, uint32_t offset, const Surroundings& surroundings) {
  Completions completions{{offset, offset}};
  while (completions.typed.begin > 0 && isNamePart(source[completions.typed.begin - 1])) --completions.typed.begin;
  if (completions.typed.begin < offset && isDigit(source[completions.typed.begin])) return completions;

  // With one more letter there is always a name at the caret, and never a keyword, since none has a capital.
  const std::string typedOn = concat({source.substr(0, offset), "X", source.substr(offset)});
  const Document document(typedOn, surroundings, offset);
  const SymbolTable& symbols = document.symbols();
  const uint32_t word = symbols.wordAt(offset);
  if (word == kNone) return completions;

  completions.items = namesAt(document, word, offset);
  for (const std::string_view keyword : symbols.wordsAtCaret) {
    completions.items.push_back(symbols.words[word].role == Role::Type ? describeType(keyword)
                                                                       : describeKeyword(keyword));
  }
  return completions;
}

}  // namespace myxo::editor
