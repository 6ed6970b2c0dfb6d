// The grammar has no lexer, so each rule must keep its tokens apart itself. llama.cpp keeps one stack for each way to
// read the text so far, so two rules that match white space never stand side by side, and lists recurse to the right.
#include "myxo/analysis/grammar.h"

#include <algorithm>
#include <span>
#include <string_view>

#include "base/text.h"
#include "myxo/syntax/lexer.h"
#include "myxo/syntax/token.h"
#include "myxo/syntax/type.h"

namespace myxo {
namespace {

// `gap` is any white space or none, and `space` is the same but not none. There are never three blank lines in a row.
constexpr std::string_view kLayout = R"gbnf(
sp ::= [ \t]{1,40}
comment ::= "#" [^\x00-\x08\x0A-\x1F]{0,200}
eol ::= comment? "\n" line
line ::= sp? (comment "\n" line | "\n" line-after-blank)?
line-after-blank ::= sp? (comment "\n" line | "\n" line-after-blanks)?
line-after-blanks ::= sp? (comment "\n" line)?
gap ::= sp? eol?
space ::= sp eol? | eol
)gbnf";

// An expression stands as a statement only if it calls something, which keeps prose out. One that opens with a bracket
// must open its line too. `report` and `fail` go without a value only at a block's end. No comment precedes a
// statement's first pipe: after a stray word, a model would write comments for ever rather than the pipe.
constexpr std::string_view kStatements = R"gbnf(
top ::= top-statement top-more?
top-line ::= top | piped top-more?
top-more ::= sp top | sp? eol top-line
block ::= "{" gap (body-line gap)? "}"
body ::= statement body-more? | "report" | "fail"
body-line ::= body | piped body-more?
body-more ::= sp body | sp? eol body-line
common-statement ::= lead-name after-place |
  "seed" sp (name annotation? | list-pattern | mesh-pattern) assignment |
  "emit" value (sp? "," gap expression)* |
  ("report" | "fail") value |
  when |
  "for" sp "each" sp name sp "in" value gap block |
  "reinforce" value (sp "times")? gap block |
  "agent" sp name agent |
  "attempt" gap block gap "rescue" sp name gap block |
  "match" value gap "{" gap (pattern gap block gap)* "}" |
  "decay" sp name index* |
  "test" sp string gap block |
  "expect" value (sp "is" value | sp "to" sp "fail" (sp "with" value)?)? |
  "give" value sp "to" value |
  "take" sp name sp "from" value |
  "yield" |
  "expose" sp name |
  concurrent operation*
when ::= "when" value gap block (gap "otherwise" (sp when | gap block))?
assignment ::= sp? "=" gap expression
after-place ::= assignment | pipeline | index after-place | call after-call
after-call ::= index after-place | call after-call | operation*
piped ::= (list | string | number) pipeline | group (pipeline | call after-call)
pipeline ::= sp? ("\n" sp?)? "|" gap expression
)gbnf";

// Precedence decides how an expression is read and never whether, so it is left out. Outside brackets, a line that
// opens with `-` would begin a statement. A `value` is an expression after a keyword.
constexpr std::string_view kExpressions = R"gbnf(
expression ::= operand operation*
value ::= spaced-operand operation*
inner ::= operand (operation | sp? eol "-" gap operand)*
operation ::= gap operator gap operand | sp? "-" gap operand | space ("and" | "or") (space operand | group suffix*)
operator ::= [+*/%|] | [<>] "="? | [=!] "="
spaced-operand ::= sp operand | group suffix*
operand ::= (name | string | list | mesh | group | "agent" agent) suffix* |
  constant | "-" sp? operand | "not" spaced-operand | concurrent
concurrent ::= ("spawn" | "dispatch") sp (name | group | "agent" agent) (index* call)+ | "gather" spaced-operand
constant ::= number | "live" | "dead" | "void"
suffix ::= call | index
call ::= "(" gap items? ")"
list ::= "[" gap items? "]"
items ::= inner gap ("," gap items?)?
index ::= "[" gap inner gap "]"
group ::= "(" gap inner gap ")"
mesh ::= "{" gap entries? "}"
entries ::= (word | string | number | index) sp? ":" gap inner gap ("," gap entries?)?
agent ::= sp? "(" gap parameters? ")" annotation? gap block
parameters ::= name annotation? (sp? "=" gap inner)? gap ("," gap parameters?)? | rest
rest ::= "..." name gap ("," gap)?
annotation ::= sp? ":" sp? type
number ::= digits ("." digits)? ([eE] [+-]? [0-9]{1,3})?
digits ::= [0-9]{1,24}
string ::= "\"" (character | "{" sp? expression sp? "}")* "\""
plain-string ::= "\"" character* "\""
character ::= [^"\\{\x00-\x08\x0B-\x1F] | "\\" ([nrt!-/:-@\[-`{-~] | "u" [0-9a-cA-CefEF] [0-9a-fA-F]{3})
word ::= [a-zA-Z_] name-tail
)gbnf";

constexpr std::string_view kPatterns = R"gbnf(
pattern ::= name | constant | "-" number | plain-string | list-pattern | mesh-pattern
list-pattern ::= "[" gap item-patterns? "]"
item-patterns ::= pattern gap ("," gap item-patterns?)? | rest
mesh-pattern ::= "{" gap entry-patterns? "}"
entry-patterns ::= (name | (word | plain-string | number) sp? ":" gap pattern) gap ("," gap entry-patterns?)?
)gbnf";

constexpr std::string_view kNeeds = R"gbnf(
top-statement ::= statement | "needs" sp need (sp? "," gap need)*
need ::= capability (sp? "(" gap bounds? ")")?
bounds ::= ("max" | "total" | "per_run") sp number gap ("," gap bounds?)?
)gbnf";

// At the start of a statement, these would continue an `expect` before it.
constexpr std::array<std::string_view, 2> kContinuingWords{"is", "with"};

// No statement may even begin with one of these, unless it calls a capability. If a longer name could, a model's `if`
// would be taken for the start of one, and nonsense would follow. Refused at once, the model takes its next choice,
// `when`.
constexpr std::array<std::string_view, 5> kForeignOpenings{"if", "elif", "else", "while", "return"};

bool opensForeign(std::string_view name) {
  return std::ranges::any_of(kForeignOpenings, [&](std::string_view opening) { return name.starts_with(opening); });
}

std::string rule(std::string_view name, std::string_view body) { return concat({name, " ::= ", body, "\n"}); }

template <typename Words>
std::string anyOf(const Words& words) {
  std::string choices;
  for (const std::string_view word : words) addToList(choices, concat({"\"", word, "\""}), " | ");
  return choices;
}

// The ASCII characters that `accepts` takes, none of which may need an escape.
template <typename Predicate>
std::string characterClass(Predicate accepts) {
  std::string ranges;
  for (char c = ' '; c <= '~'; ++c) {
    if (!accepts(c)) continue;
    const char first = c;
    while (accepts(static_cast<char>(c + 1))) ++c;
    ranges += first == c ? std::string{c} : std::string{first, '-', c};
  }
  return concat({"[", ranges, "]"});
}

// The rest of a name that is none of `words`. These are sorted, and the name so far is the `depth` letters they share.
// GBNF can't subtract, so this walks their trie: a name leaves it at some letter, or ends where no word does.
// Where one of the words is a foreign opening, nothing may follow it either.
std::string nameAvoiding(std::span<const std::string_view> words, size_t depth) {
  const bool isWord = words.front().size() == depth;
  std::string branches;
  std::string letters;
  for (auto rest = words.subspan(isWord ? 1 : 0); !rest.empty();) {
    const char letter = rest.front()[depth];
    const auto count = static_cast<size_t>(std::ranges::count(rest, letter, [&](auto word) { return word[depth]; }));
    if (!opensForeign(rest.front().substr(0, depth + 1))) {
      branches += concat({" | \"", std::string{letter}, "\" ", nameAvoiding(rest.first(count), depth + 1)});
    }
    letters += letter;
    rest = rest.subspan(count);
  }
  const std::string leaving = characterClass(
      [&](char c) { return (depth == 0 ? isNameStart(c) : isNamePart(c)) && letters.find(c) == std::string::npos; });
  return concat({"(", leaving, " name-tail", branches, isWord || depth == 0 ? ")" : ")?"});
}

std::string nameRules(const GrammarOptions& options) {
  std::vector<std::string_view> words(kContinuingWords.begin(), kContinuingWords.end());
  words.insert(words.end(), kForeignOpenings.begin(), kForeignOpenings.end());
  for (const Spelling& keyword : kKeywords) words.push_back(keyword.text);
  std::ranges::sort(words);
  const size_t longestWord = std::ranges::max(words, {}, &std::string_view::size).size();
  std::string leads = "usual-name";
  for (const std::string& name : options.capabilities) {
    if (opensForeign(name)) leads += concat({" | \"", name, "\""});
  }
  return rule("name",
              concat({"usual-name | ", anyOf(kContinuingWords), " | (", anyOf(kForeignOpenings), ") name-tail"})) +
         rule("lead-name", leads) + rule("usual-name", nameAvoiding(words, 0)) +
         rule("name-tail", concat({characterClass(isNamePart), "{0,", kLongestName - longestWord - 1, "}"})) +
         rule("type", anyOf(kAnnotationNames));
}

std::string hostRules(const GrammarOptions& options) {
  const bool grants = !options.capabilities.empty();
  const std::string weave = concat({R"( | "weave" sp string (sp "as" sp name)?)",
                                    grants ? R"( (sp "granting" sp capability (sp? "," gap capability)*)?)" : ""});
  return rule("statement", concat({"common-statement", options.allowsModules ? weave : ""})) +
         (grants ? concat({kNeeds, rule("capability", anyOf(options.capabilities))})
                 : rule("top-statement", "statement"));
}

}  // namespace

std::string grammarOf(const GrammarOptions& options) {
  const std::string_view root =
      options.inCodeBlock ? R"("```myxo\n" line top-line sp? eol "```")" : "line top-line gap comment?";
  return concat(
      {rule("root", root), hostRules(options), kStatements, kExpressions, kPatterns, kLayout, nameRules(options)});
}

}  // namespace myxo
