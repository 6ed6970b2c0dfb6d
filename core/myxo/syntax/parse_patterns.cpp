// The parser's patterns, for `match` and for `seed`.
#include <utility>

#include "base/number_text.h"
#include "myxo/syntax/parser.h"

namespace myxo {
namespace {

constexpr std::string_view kPatternForms =
    R"(a pattern is `_`, a name, a literal, `[a, ...rest]` or `{ "key": a, b }`)";

}  // namespace

using enum TokenKind;

ast::Destructuring Parser::destructuring() {
  std::vector<ast::Name> names;
  ast::Pattern whole = pattern(names);
  requireDistinct(names, "this pattern");
  return {std::move(whole), std::move(names)};
}

ast::Pattern Parser::pattern(std::vector<ast::Name>& names) {
  const Span start = current_.span;
  const auto spanning = [&](auto node) { return ast::Pattern{since(start), std::move(node)}; };
  if (at(LeftBracket)) return spanning(listPattern(names));
  if (at(LeftBrace)) return spanning(meshPattern(names));
  if (next_.kind == Number && accept(Minus)) return spanning(ast::Literal{-parseDecimal(text(advance()))});
  if (std::optional<ast::Literal> value = literal()) return spanning(std::move(*value));
  if (at(Name)) return binding(names);
  failExpecting("a pattern", kPatternForms);
  return {nothingHere(), ast::Wildcard{}};
}

ast::Pattern Parser::binding(std::vector<ast::Name>& names) {
  if (atWord("_")) return {advance().span, ast::Wildcard{}};
  names.push_back(name(kPatternForms));
  return {previous_.span, names.back()};
}

ast::ListPattern Parser::listPattern(std::vector<ast::Name>& names) {
  const Nested nested(*this, Lines::Glue);
  const Token opener = advance();
  ast::ListPattern list;
  while (!at(RightBracket) && !at(End)) {
    if (list.hasRest) fail("rest-not-last", list.items.back().span, "`...rest` must come last", kPatternForms);
    list.hasRest = accept(Ellipsis);
    list.items.push_back(list.hasRest ? binding(names) : pattern(names));
    if (!accept(Comma)) break;
  }
  close(RightBracket, opener, kPatternForms);
  return list;
}

ast::MeshPattern Parser::meshPattern(std::vector<ast::Name>& names) {
  const Nested nested(*this, Lines::Glue);
  const Token opener = advance();
  ast::MeshPattern mesh;
  while (!at(RightBrace) && !at(End)) {
    const bool isShorthand = at(Name) && next_.kind != Colon;
    if (at(Name) || isKeyword(current_.kind)) {
      mesh.keys.emplace_back(text(current_));
    } else if (at(Text)) {
      mesh.keys.push_back(textValue(current_));
    } else if (at(Number)) {
      mesh.keys.emplace_back(NumberText(parseDecimal(text(current_))).view());
    } else {
      failExpecting("a key", kPatternForms);
      break;
    }
    if (!isShorthand) {
      advanceAs(at(Text) || at(Number) ? Role::Plain : Role::Key);
      expect(Colon, kPatternForms);
    }
    mesh.values.push_back(pattern(names));
    if (!accept(Comma)) break;
  }
  close(RightBrace, opener, kPatternForms);
  return mesh;
}

}  // namespace myxo
