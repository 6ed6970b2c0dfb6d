// A line that starts with `(`, `[` or `-` may start a statement. So no place for a break stands before a call,
// an index or a binary minus. A comment may end a line there, but then the source's line ended there too.
#include "myxo/format/printer.h"

#include <algorithm>
#include <utility>

namespace myxo::format {
namespace {

using enum TokenKind;
using Group = Layout::Group;
using Tail = Layout::Tail;

struct Brackets {
  std::string_view padding;
  bool isData = false;  // It stays broken if its first item was on a new line.
  bool isFilled = false;
};

constexpr Brackets kParentheses{};
constexpr Brackets kList{.isData = true};
constexpr Brackets kNumbers{.isData = true, .isFilled = true};
constexpr Brackets kMesh{.padding = " ", .isData = true};

bool isNumber(const ast::Expression& expression) {
  if (const auto* unary = expression.as<ast::Unary>()) return unary->op == Minus && isNumber(*unary->operand);
  const auto* literal = expression.as<ast::Literal>();
  return literal && std::holds_alternative<double>(literal->value);
}

class Printer {
 public:
  explicit Printer(std::span<const Word> words) : words_(words) {}

  Layout file(const ast::Block& body) {
    for (const ast::Statement& each : body.statements) {
      statement(each);
      out_.mustBreak();
    }
    comments();
    return std::move(out_);
  }

 private:
  // Words and comments.

  [[nodiscard]] const Word& next(size_t ahead = 0) const { return words_[position_ + ahead]; }
  [[nodiscard]] bool at(TokenKind kind) const { return next().kind == kind; }
  [[nodiscard]] bool atComment() const { return !next().comments.empty(); }
  [[nodiscard]] bool isInStatement() const { return next().span.begin < statementEnd_; }
  // Brackets around an expression have no node of their own.
  [[nodiscard]] bool atBracketAround(TokenKind kind, const ast::Expression& inner) const {
    return at(kind) && next().span.begin < inner.span.begin;
  }

  // What stands before the next word, unless that is out already. No blank line stays just inside a bracket.
  void comments() {
    if (std::exchange(commentsAreOut_, true)) return;
    for (const Comment& comment : next().comments) {
      if (!std::exchange(isAfterOpener_, false) && comment.followsBlankLine) out_.blankLine();
      out_.comment(comment.text, comment.startsLine);
    }
    if (next().followsBlankLine && !isAfterOpener_ && !isCloser(next().kind)) out_.blankLine();
  }

  void word() {
    comments();
    out_.text(next().text);
    isAfterOpener_ = at(LeftParen) || at(LeftBracket) || at(LeftBrace);
    commentsAreOut_ = false;
    ++position_;
  }

  // Each after a space.
  void moreWords(size_t count) {
    for (; count > 0; --count) {
      out_.space();
      word();
    }
  }

  // Comments before a group are no reason to break it.
  void open(Group group) {
    comments();
    out_.open(group);
  }

  // Before `{`, `otherwise` or `rescue`, none of which is indented when a comment puts it on a new line.
  void spaceOrLineEnd() { atComment() ? out_.mustBreak() : out_.space(); }

  // Sequences.

  // After a comma: the item goes on the same line if it fits there.
  template <typename Item>
  void filled(Group group, Item item) {
    out_.open(group);
    out_.mayBreak();
    out_.close(item());
  }

  // `item(index)` prints one, and gives its tail.
  template <typename Item>
  Tail bracketed(const Brackets& style, Item item) {
    word();
    if (isCloser(next().kind) && !atComment()) {
      word();
      return {};
    }
    const Layout::Mark start = out_.here();
    out_.open(Group::Indented);
    const bool staysBroken = style.isData && next().startsLine;
    staysBroken ? out_.mustBreak() : out_.mayBreak(style.padding);
    Tail tail;
    if (!isCloser(next().kind)) {
      tail = item(0);
      for (size_t index = 1; at(Comma); ++index) {
        word();
        if (style.isFilled) {
          filled(Group::Level, [&] { return item(index); });
        } else {
          out_.mayBreak();
          tail = item(index);
        }
      }
      out_.commaIfBroken();
    }
    if (style.isData || atComment()) tail.reset();
    out_.mayBreak(style.padding);
    comments();
    out_.close(tail);
    word();
    return style.isData ? start : tail;
  }

  // What `emit`, `needs` and `granting` take.
  template <typename Item>
  void unbracketed(size_t count, Item item) {
    out_.space();
    item(0);
    for (size_t index = 1; index < count; ++index) {
      word();
      filled(Group::Indented, [&] { return item(index); });
    }
  }

  // Braces around statements or arms. One that was alone on the line of its braces may stay there.
  template <typename Item, typename Print>
  Tail braced(const std::vector<Item>& items, Print print) {
    spaceOrLineEnd();
    word();
    if (items.empty() && !atComment()) {
      moreWords(1);
      return {};
    }
    const Layout::Mark start = out_.here();
    out_.open(Group::Body);
    items.size() == 1 && !next().startsLine ? out_.mayBreak() : out_.mustBreak();
    for (const Item& item : items) {
      print(item);
      out_.mayBreak();
    }
    comments();
    out_.close();
    word();
    return start;
  }

  Tail block(const ast::Block& block) {
    return braced(block.statements, [this](const ast::Statement& each) { statement(each); });
  }

  // Expressions.

  Tail expression(const ast::Expression& expression) {
    if (atBracketAround(LeftParen, expression)) return enclosed(expression);
    return std::visit([this](const auto& node) { return print(node); }, expression.node);
  }

  Tail enclosed(const ast::Expression& inner) {
    word();
    expression(inner);
    word();
    return {};
  }

  // After a keyword or a mark.
  void value(const ast::Expression& operand) {
    if (!atComment()) {
      out_.space();
      expression(operand);
      return;
    }
    filled(Group::Indented, [&] { return expression(operand); });
  }

  void value(const ast::Operand& operand) {
    if (operand) value(*operand);
  }

  template <typename Value>
  void spacedWordAndValue(const Value& operand) {
    moreWords(1);
    value(operand);
  }

  Tail atom() {
    word();
    return {};
  }

  Tail print(const ast::Literal&) { return atom(); }
  Tail print(const ast::Invalid&) { return atom(); }
  Tail print(const ast::Name&) { return atom(); }
  Tail print(const ast::Interpolation&) { return atom(); }

  Tail print(const ast::ListLiteral& list) {
    return bracketed(std::ranges::all_of(list.items, isNumber) ? kNumbers : kList,
                     [&](size_t index) { return expression(list.items[index]); });
  }

  Tail print(const ast::MeshLiteral& mesh) {
    return bracketed(kMesh, [&](size_t index) {
      const ast::Expression& key = mesh.keys[index];
      atBracketAround(LeftBracket, key) ? enclosed(key) : expression(key);
      word();
      value(mesh.values[index]);
      return Tail();
    });
  }

  Tail print(const ast::Agent& agent) {
    open(Group::Level);
    word();
    const Tail tail = signatureAndBody(agent);
    out_.close();
    return tail;
  }

  Tail signatureAndBody(const ast::Agent& agent) {
    bracketed(kParentheses, [&](size_t index) {
      if (at(Ellipsis)) word();
      word();
      annotation();
      if (at(Assign)) spacedWordAndValue(agent.parameters[index].fallback);
      return Tail();
    });
    annotation();
    return block(agent.body);
  }

  void annotation() {
    if (!at(Colon)) return;
    word();
    moreWords(1);
  }

  Tail print(const ast::Unary& unary) {
    word();
    if (unary.op != Minus || at(Minus)) out_.space();
    return expression(*unary.operand);
  }

  void operatorWords() {
    const bool isNotIn = at(Not);
    word();
    if (isNotIn) moreWords(1);
  }

  // `|`, `and` and `or` lead their lines, and keep to the lines that they were given. Other operators end theirs.
  Tail print(const ast::Chain& chain) {
    const TokenKind kind = chain.kind();
    const bool prefersToLead = kind == Pipe || kind == And || kind == Or;
    open(Group::Indented);
    Tail tail = expression(chain.operands.front());
    for (const ast::Expression& operand : std::span(chain.operands).subspan(1)) {
      if (atComment() || (prefersToLead && next(1).comments.empty())) {
        next().startsLine ? out_.mustBreak() : out_.mayBreak();
        operatorWords();
        out_.space();
      } else {
        out_.space();
        operatorWords();
        out_.mayBreak();
      }
      tail = expression(operand);
    }
    out_.close(chain.operands.size() == 2 ? tail : Tail());
    return {};
  }

  Tail print(const ast::Postfix& postfix) {
    Tail tail = expression(*postfix.base);
    for (const auto& [isCall, span, arguments] : postfix.suffixes) {
      if (at(Dot)) {
        word();
        tail = atom();
        continue;
      }
      tail = isCall ? bracketed(kParentheses, [&](size_t index) { return expression(arguments[index]); })
                    : enclosed(arguments.front());
    }
    return tail;
  }

  // A pattern's words say all that its layout needs.
  Tail pattern() {
    if (at(LeftBracket)) return bracketed(kList, [this](size_t) { return pattern(); });
    if (at(LeftBrace)) {
      return bracketed(kMesh, [this](size_t) {
        word();
        if (!at(Colon)) return Tail();
        word();
        out_.space();
        return pattern();
      });
    }
    if (at(Minus) || at(Ellipsis)) word();
    return atom();
  }

  // Statements. Each is a group, so the blocks of one all break together.

  void statement(const ast::Statement& statement) {
    statementEnd_ = statement.span.end;
    open(Group::Level);
    std::visit([this](const auto& node) { state(node); }, statement.node);
    out_.close();
  }

  template <typename Value>
  void keywordAndValue(const Value& operand) {
    word();
    value(operand);
  }

  void state(const ast::Expression& alone) { expression(alone); }
  void state(const ast::Decay& decay) { keywordAndValue(decay.target); }
  void state(const ast::Report& report) { keywordAndValue(report.value); }
  void state(const ast::Fail& fail) { keywordAndValue(fail.value); }
  void state(const ast::Yield&) { word(); }
  void state(const ast::Break&) { word(); }
  void state(const ast::Continue&) { word(); }

  void state(const ast::Expose&) {
    word();
    moreWords(1);
  }

  void state(const ast::Seed& seed) {
    word();
    moreWords(1);
    annotation();
    spacedWordAndValue(seed.value);
  }

  void state(const ast::SeedPattern& seed) {
    word();
    out_.space();
    pattern();
    spacedWordAndValue(seed.value);
  }

  void state(const ast::AgentDeclaration& declaration) {
    word();
    moreWords(1);
    signatureAndBody(declaration.agent);
  }

  void state(const ast::Assign& assign) {
    expression(assign.target);
    spacedWordAndValue(assign.value);
  }

  void state(const ast::Emit& emit) {
    word();
    unbracketed(emit.values.size(), [&](size_t index) { return expression(emit.values[index]); });
  }

  void state(const ast::When& when) {
    for (const ast::Branch& branch : when.branches) {
      const bool isFirst = &branch == &when.branches.front();
      if (!isFirst) spaceOrLineEnd();
      word();
      if (!isFirst && branch.condition) moreWords(1);
      value(branch.condition);
      block(branch.body);
    }
  }

  void state(const ast::Reinforce& loop) {
    keywordAndValue(loop.subject);
    if (loop.isCounted) moreWords(1);
    block(loop.body);
  }

  void state(const ast::ForEach& loop) {
    word();
    moreWords(2);
    if (at(Comma)) {
      word();
      moreWords(1);
    }
    spacedWordAndValue(loop.subject);
    block(loop.body);
  }

  void state(const ast::Attempt& attempt) {
    word();
    block(attempt.body);
    spaceOrLineEnd();
    word();
    moreWords(1);
    block(attempt.rescue);
  }

  void state(const ast::Match& match) {
    keywordAndValue(match.subject);
    braced(match.arms, [this](const ast::Arm& arm) {
      open(Group::Level);
      pattern();
      block(arm.body);
      out_.close();
    });
  }

  void state(const ast::Weave& weave) {
    keywordAndValue(weave.path);
    if (weave.alias) moreWords(2);
    if (weave.grants.empty()) return;
    moreWords(1);
    unbracketed(weave.grants.size(), [this](size_t) { return atom(); });
  }

  void state(const ast::Needs& needs) {
    word();
    unbracketed(needs.needs.size(), [this](size_t) {
      word();
      if (!at(LeftParen) || !isInStatement()) return Tail();
      return bracketed(kParentheses, [this](size_t) {
        word();
        out_.space();
        return atom();
      });
    });
  }

  void state(const ast::Test& test) {
    keywordAndValue(test.title);
    block(test.body);
  }

  void state(const ast::Expect& expect) {
    using Form = ast::Expect::Form;
    keywordAndValue(expect.subject);
    if (expect.form == Form::IsNot) moreWords(1);
    if (expect.form == Form::ToFail) moreWords(2);
    if (expect.other) spacedWordAndValue(expect.other);
  }

  void state(const ast::Give& give) {
    keywordAndValue(give.item);
    spacedWordAndValue(give.channel);
  }

  void state(const ast::Take& take) {
    word();
    moreWords(1);
    spacedWordAndValue(take.channel);
  }

  std::span<const Word> words_;
  size_t position_ = 0;
  uint32_t statementEnd_ = 0;  // Of the statement that began last.
  bool commentsAreOut_ = false;
  bool isAfterOpener_ = false;
  Layout out_;
};

}  // namespace

Layout layOut(const ast::Tree& tree, std::span<const Word> words) { return Printer(words).file(tree.body); }

}  // namespace myxo::format
