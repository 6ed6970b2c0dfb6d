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
line ::= sp? (line-comment "\n" line | "\n" line-after-blank)?
line-after-blank ::= sp? (line-comment "\n" line | "\n" line-after-blanks)?
line-after-blanks ::= sp? (line-comment "\n" line)?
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
body ::= statement body-more? | bare-exit
body-line ::= body | piped body-more?
body-more ::= sp body | sp? eol body-line
common-statement ::= statement-call |
  seed-word sp (name annotation? | list-pattern | mesh-pattern) assignment |
  "emit" value (sp? "," gap expression)* |
  exit-word value |
  "break" | "continue" |
  when |
  "for" loop-head gap block |
  while-word value (sp "times")? gap block |
  agent-word sp name agent |
  attempt-word gap block gap rescue-head gap block |
  "match" value gap "{" gap (pattern gap block gap)* "}" |
  "decay" sp name slot* |
  "test" sp string gap block |
  "expect" value (sp "is" value | sp "to" sp "fail" (sp "with" value)?)? |
  "give" value sp "to" value |
  "take" sp name sp "from" value |
  "yield" |
  "expose" sp name |
  concurrent operation*
when ::= when-word value gap block (gap otherwise-word (sp when | gap block))?
assignment ::= sp? "=" gap expression
loop-names ::= name (sp? "," sp? name)?
after-place ::= update | pipeline | slot after-place | call after-call
after-call ::= slot after-place | call after-call | operation*
piped ::= (list | string | number) pipeline | group (pipeline | call after-call)
pipeline ::= sp? ("\n" sp?)? "|" gap expression
)gbnf";

// Precedence decides how an expression is read and never whether, so it is left out. Outside brackets, a line that
// opens with `-` would begin a statement. A `value` is an expression after a keyword.
constexpr std::string_view kExpressions = R"gbnf(
expression ::= operand operation*
value ::= spaced-operand operation*
inner ::= operand (operation | sp? eol "-" gap operand)*
operation ::= gap operator gap operand | sp? "-" gap operand | space ("and" | "or") (space operand | group suffix*) |
  sp ("not" sp)? "in" spaced-operand
spaced-operand ::= sp operand | group suffix*
myxo-operand ::= (name | string | raw-string | list | mesh | group | agent-word agent) suffix* |
  constant | "-" sp? operand | "not" spaced-operand | concurrent
concurrent ::= ("spawn" | "dispatch") sp (name | group | "agent" agent) (slot* call)+ | "gather" spaced-operand
suffix ::= call | slot
slot ::= index | "." word
call ::= "(" gap items? ")"
list ::= "[" gap items? "]"
items ::= item gap ("," gap items?)?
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
raw-string ::= "r\"" [^"\x00-\x1f\x7f]* "\""
plain-string ::= "\"" character* "\""
character ::= [^"\\{\x00-\x08\x0B-\x1F] | "\\" ([nrt!-/:-@\[-`{-~] | "u" [0-9a-cA-CefEF] [0-9a-fA-F]{3})
word ::= [a-zA-Z_] name-tail
)gbnf";

// The rules in which Myxo and a model's reply differ.
constexpr std::string_view kMyxoWords = R"gbnf(
line-comment ::= comment
statement-call ::= lead-name after-place
seed-word ::= "seed"
agent-word ::= "agent"
when-word ::= "when"
otherwise-word ::= "otherwise"
while-word ::= "reinforce"
exit-word ::= "report" | "fail"
bare-exit ::= exit-word
attempt-word ::= "attempt"
rescue-head ::= "rescue" sp name
loop-head ::= sp "each" sp loop-names sp "in" value
update ::= sp? [-+*/%]? "=" gap expression
operator ::= [+*/%|] | [<>] "="? | [=!] "="
constant ::= number | "live" | "dead" | "void"
operand ::= myxo-operand
item ::= inner
)gbnf";

// format/respell.h turns all that this adds into Myxo.
constexpr std::string_view kReplyWords = R"gbnf(
line-comment ::= comment | "//" [^\x00-\x08\x0A-\x1F]{0,200}
seed-word ::= "seed" | "let" | "const" | "var"
agent-word ::= "agent" | "function"
when-word ::= "when" | "if"
otherwise-word ::= "otherwise" | "else"
while-word ::= "reinforce" | "while"
exit-word ::= "report" | "fail" | "return" | "throw"
bare-exit ::= "report" | "fail" | "return" ";"?
attempt-word ::= "attempt" | "try"
rescue-head ::= ("rescue" | "catch") (sp name | sp? "(" name ")") | "catch"
loop-head ::= (sp "each")? sp loop-names sp ("in" | "of") value |
  sp? "(" (seed-word sp)? (name | "[" loop-names "]") sp ("in" | "of") sp inner ")"
update ::= sp? [-+*/%]? "=" gap expression | "++"
operator ::= [+*/%|] | [<>] "="? | [=!] "=" "="? | "&&" | "||"
constant ::= number | "live" | "dead" | "void" | [tT] "rue" | [fF] "alse" | "null" | "None"
operand ::= myxo-operand | "!" operand | reply-value suffix*
quoted ::= "'" [^'\\\x00-\x1F]* "'"
item ::= inner | (name | "(" loop-names ")") " => " (inner | block)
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

// In Myxo these are names, but a model that starts a statement with one means something else.
constexpr std::array<std::string_view, 7> kForeignOpenings{"if",     "elif",  "else",    "while",
                                                           "return", "break", "continue"};

// In a reply these are no names at all.
constexpr std::array<std::string_view, 13> kReplyKeywords{
    "let", "const", "var", "function", "try", "catch", "throw", "true", "false", "null", "True", "False", "None"};

// Past these, a capability's calls are not counted by the grammar.
constexpr size_t kLongestCountedName = 64;
constexpr uint32_t kMostCountedArguments = 8;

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
std::string nameAvoiding(std::span<const std::string_view> words, size_t depth) {
  const bool isWord = words.front().size() == depth;
  std::string branches;
  std::string letters;
  for (auto rest = words.subspan(isWord ? 1 : 0); !rest.empty();) {
    const char letter = rest.front()[depth];
    const auto count = static_cast<size_t>(std::ranges::count(rest, letter, [&](auto word) { return word[depth]; }));
    branches += concat({" | \"", std::string{letter}, "\" ", nameAvoiding(rest.first(count), depth + 1)});
    letters += letter;
    rest = rest.subspan(count);
  }
  const std::string leaving = characterClass(
      [&](char c) { return (depth == 0 ? isNameStart(c) : isNamePart(c)) && letters.find(c) == std::string::npos; });
  return concat({"(", leaving, " name-tail", branches, isWord || depth == 0 ? ")" : ")?"});
}

// In a reply, a capability whose parameters are known is only ever called, and with the right number of arguments.
bool isCounted(const GrammarOptions& options, const GrammarCapability& capability) {
  return options.isReply && capability.most <= kMostCountedArguments && capability.name.size() <= kLongestCountedName;
}

std::string callOf(const GrammarCapability& capability) {
  std::string arguments;
  for (uint32_t place = capability.most; place-- > 0;) {
    arguments =
        concat({"(", place > 0 ? R"("," gap )" : "", "inner gap ", arguments, place < capability.fewest ? ")" : ")?"});
  }
  return concat({"\"", capability.name, R"(" "(" gap )", arguments, R"-( ")")-"});
}

std::string nameRules(const GrammarOptions& options) {
  std::vector<std::string_view> words(kContinuingWords.begin(), kContinuingWords.end());
  words.insert(words.end(), kForeignOpenings.begin(), kForeignOpenings.end());
  if (options.isReply) words.insert(words.end(), kReplyKeywords.begin(), kReplyKeywords.end());
  for (const Spelling& keyword : kKeywords) words.push_back(keyword.text);
  std::string leads = "usual-name";
  std::string calls;
  for (const GrammarCapability& capability : options.capabilities) {
    const bool isAvoided = std::ranges::count(words, capability.name) > 0;
    if (isCounted(options, capability)) {
      addToList(calls, callOf(capability), " | ");
      if (!isAvoided) words.push_back(capability.name);
    } else if (isAvoided) {
      leads += concat({" | \"", capability.name, "\""});
    }
  }
  std::ranges::sort(words);
  const size_t longestWord = std::ranges::max(words, {}, &std::string_view::size).size();
  const std::string foreign = options.isReply ? "" : concat({" | ", anyOf(kForeignOpenings)});
  return rule("name", concat({"usual-name | ", anyOf(kContinuingWords), foreign})) + rule("lead-name", leads) +
         rule("usual-name", nameAvoiding(words, 0)) +
         rule("name-tail", concat({characterClass(isNamePart), "{0,", kLongestName - longestWord - 1, "}"})) +
         rule("type", anyOf(kAnnotationNames)) +
         (!options.isReply
              ? ""
              : rule("statement-call",
                     calls.empty() ? "lead-name after-place" : "lead-name after-place | capability-call after-call") +
                    rule("reply-value",
                         calls.empty() ? R"("f" string | quoted)" : R"("f" string | quoted | capability-call)") +
                    (calls.empty() ? "" : rule("capability-call", calls)));
}

std::string hostRules(const GrammarOptions& options) {
  std::vector<std::string_view> names;
  names.reserve(options.capabilities.size());
  for (const GrammarCapability& capability : options.capabilities) names.push_back(capability.name);
  const std::string weave =
      concat({R"( | "weave" sp string (sp "as" sp name)?)",
              names.empty() ? "" : R"( (sp "granting" sp capability (sp? "," gap capability)*)?)"});
  return rule("statement",
              concat({"(common-statement", options.allowsModules ? weave : "", options.isReply ? R"() ";"?)" : ")"})) +
         (names.empty() ? rule("top-statement", "statement") : concat({kNeeds, rule("capability", anyOf(names))}));
}

}  // namespace

std::string grammarOf(const GrammarOptions& options) {
  const std::string_view root =
      options.inCodeBlock ? R"("```myxo\n" line top-line sp? eol "```")" : "line top-line gap comment?";
  return concat({rule("root", root), hostRules(options), kStatements, kExpressions,
                 options.isReply ? kReplyWords : kMyxoWords, kPatterns, kLayout, nameRules(options)});
}

}  // namespace myxo
