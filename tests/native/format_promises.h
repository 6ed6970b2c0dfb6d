// format_promises.h: what the formatter promises of any source that parses, for tests and fuzzers to hold it to.
#pragma once

#include <string>
#include <vector>

#include "base/text.h"
#include "myxo/format/format.h"
#include "myxo/syntax/lexer.h"
#include "myxo/syntax/parse.h"

namespace myxo::test {

// All of a syntax tree but its positions, as text. Two trees mean the same if their texts are equal.
// Nodes are taken apart by structured bindings, so one that gains a member fails to compile here.
class TreeText {
 public:
  explicit TreeText(const ast::Tree& tree) : tree_(tree) { add(tree.body); }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  template <typename... Parts>
  void node(const Parts&... parts) {
    text_ += '(';
    (add(parts), ...);
    text_ += ')';
  }

  template <typename Scalar>
    requires std::is_arithmetic_v<Scalar> || std::is_enum_v<Scalar>
  void add(Scalar value) {
    text_ += concat({static_cast<double>(value), " "});
  }
  void add(std::string_view text) { text_ += concat({text.size(), ":", text, " "}); }
  void add(const std::string& text) { add(std::string_view(text)); }
  void add(std::monostate) {}

  template <typename Item>
  void add(const std::vector<Item>& items) {
    text_ += '[';
    for (const Item& item : items) add(item);
    text_ += ']';
  }
  template <typename... Kinds>
  void add(const std::variant<Kinds...>& either) {
    std::visit([&](const auto& kind) { this->node(either.index(), kind); }, either);
  }
  void add(const ast::Operand& operand) { operand ? node(*operand) : node(); }
  void add(const std::optional<ast::Name>& name) { name ? node(*name) : node(); }

  // These hold positions or ids, which are left out.
  void add(const Token& token) { add(token.kind); }
  void add(const ast::Name& name) { add(tree_.text(name)); }
  void add(const ast::Block& block) { add(block.statements); }
  void add(const ast::Expression& expression) { add(expression.node); }
  void add(const ast::Pattern& pattern) { add(pattern.node); }
  void add(const ast::Statement& statement) { add(statement.node); }
  void add(Span) {}

  template <typename Node, typename... Kinds>
  static constexpr bool kIsAmong = (std::is_same_v<Node, Kinds> || ...);

  template <typename Node>
    requires std::is_aggregate_v<Node>
  void add(const Node& whole) {
    using namespace ast;
    if constexpr (std::is_empty_v<Node>) {
      node();
    } else if constexpr (kIsAmong<Node, Literal, Interpolation, ListLiteral, Decay, Emit, When, Report, Fail, Expose,
                                  Needs>) {
      const auto& [a] = whole;
      node(a);
    } else if constexpr (kIsAmong<Node, Suffix, Assign, Seed, Reinforce, ForEach, Attempt, Weave, Expect, Bounds,
                                  ast::Need>) {
      const auto& [a, b, c] = whole;
      node(a, b, c);
    } else if constexpr (kIsAmong<Node, ast::Parameter>) {
      const auto& [a, b, c, d] = whole;
      node(a, b, c, d);
    } else if constexpr (kIsAmong<Node, Agent>) {
      const auto& [a, b, c, d, e] = whole;
      node(a, b, c, d, e);
    } else {
      const auto& [a, b] = whole;
      node(a, b);
    }
  }

  const ast::Tree& tree_;
  std::string text_;
};

inline std::string treeTextOf(const Source& source) { return TreeText(parse(source)).text(); }

// In order, without the blanks that end them.
inline std::vector<std::string_view> commentsOf(const Source& source) {
  std::vector<std::string_view> comments;
  Lexer lexer(source.text());
  for (Token token{TokenKind::Name}; token.kind != TokenKind::End;) {
    const uint32_t start = token.span.end;
    token = lexer.next();
    for (std::string_view gap = source.text({start, token.span.begin}); gap.find('#') != std::string_view::npos;) {
      gap.remove_prefix(gap.find('#'));
      const std::string_view comment = gap.substr(0, gap.find_first_of("\r\n"));
      comments.push_back(comment.substr(0, comment.find_last_not_of(" \t") + 1));
      gap.remove_prefix(comment.size());
    }
  }
  return comments;
}

inline ast::Tree parseCurrentSyntax(const Source& source) { return parse(source); }

inline bool parses(const Source& source, ast::Tree (*reader)(const Source&) = parseCurrentSyntax) {
  try {
    reader(source);
    return true;
  } catch (const Diagnostic&) {
    return false;
  }
}

// Which promise formatting this source breaks, and with what result; or nothing. The source must parse.
inline std::string brokenPromise(const Source& source, const FormatOptions& options) {
  const std::string once = formatSource(source, options);
  const Source result(once);
  if (!parses(result)) return concat({"the result doesn't parse:\n", once});
  if (treeTextOf(result) != treeTextOf(source)) return concat({"the tree changed:\n", once});
  if (commentsOf(result) != (options.dropsComments ? std::vector<std::string_view>() : commentsOf(source))) {
    return concat({"the comments changed:\n", once});
  }
  const std::string twice = formatSource(result, options);
  return twice == once ? "" : concat({"formatting again changed:\n", once, "into:\n", twice});
}

}  // namespace myxo::test
