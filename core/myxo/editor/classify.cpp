#include "myxo/editor/classify.h"

#include <algorithm>
#include <optional>
#include <set>

#include "myxo/bytecode/builtin.h"

namespace myxo::editor {
namespace {

std::optional<Kind> kindOfToken(TokenKind kind) {
  using enum TokenKind;
  if (kind == Live || kind == Dead || kind == Void) return Kind::Constant;
  if (isKeyword(kind)) return Kind::Keyword;
  if (kind >= Ellipsis && kind <= Pipe) return Kind::Operator;
  if (kind >= Text && kind <= Unclosed) return Kind::String;
  if (kind == Number) return Kind::Number;
  if (kind == Name) return Kind::Variable;
  if (kind == Stray) return Kind::Invalid;
  return std::nullopt;
}

std::optional<Kind> kindOf(const SymbolTable& symbols, const Word& word, const std::set<std::string_view>& needs) {
  if (word.declaration != kNone) return symbols.declarations[word.declaration].kind;
  switch (word.role) {
    case Role::Keyword: return Kind::Keyword;
    case Role::Type: return Kind::Type;
    case Role::Key: return Kind::Key;
    case Role::Grants: return Kind::Capability;
    case Role::Uses:
      if (needs.contains(symbols.text(word))) return Kind::Capability;
      return builtinNamed(symbols.text(word)).isAbsent() ? Kind::Variable : Kind::Builtin;
    default: return kindOfToken(word.token.kind);
  }
}

// Adds what each line has of `span`. Between tokens, that is nothing but blanks until a comment starts.
void addLines(std::vector<Classified>& found, const SymbolTable& symbols, Kind kind, Span span) {
  const std::string_view text = symbols.source.substr(0, span.end);
  for (size_t begin = span.begin; begin < text.size();) {
    begin = std::min(text.find_first_not_of(kind == Kind::Comment ? " \t\r\n" : "\r\n", begin), text.size());
    const size_t end = std::min(text.find_first_of("\r\n", begin), text.size());
    if (begin < end) found.push_back({kind, {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)}});
    begin = end;
  }
}

}  // namespace

std::vector<Classified> classify(const SymbolTable& symbols) {
  std::set<std::string_view> needs;
  for (const Declaration& each : symbols.declarations) {
    if (each.kind == Kind::Capability) needs.insert(symbols.text(each.name));
  }
  std::vector<Classified> found;
  uint32_t previousEnd = 0;
  for (const Word& word : symbols.words) {
    addLines(found, symbols, Kind::Comment, {previousEnd, word.token.span.begin});
    if (const std::optional<Kind> kind = kindOf(symbols, word, needs)) addLines(found, symbols, *kind, word.token.span);
    previousEnd = word.token.span.end;
  }
  return found;
}

}  // namespace myxo::editor
