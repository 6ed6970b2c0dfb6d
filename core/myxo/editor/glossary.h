// glossary.h: what each keyword is for, in a line.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "myxo/syntax/token.h"

namespace myxo::editor {

struct Gloss {
  std::string_view word;
  std::string_view form;
  std::string_view summary;
};

inline constexpr std::array kGlossary{
    Gloss{"seed", "seed name = value", "Makes a pathway, which is a variable, in this scope."},
    Gloss{"decay", "decay name", "Removes a pathway, a list's item or a mesh's key."},
    Gloss{"emit", "emit a, b", "Prints one line, with spaces between the values."},
    Gloss{"when", "when condition { ... }", "Runs the block if the condition is live."},
    Gloss{"otherwise", "when condition { ... } otherwise { ... }", "Runs if no condition before it was live."},
    Gloss{"reinforce", "reinforce condition { ... }", "Loops while the condition is live, or some number of `times`."},
    Gloss{"times", "reinforce n times { ... }", "Loops `n` times."},
    Gloss{"for", "for each item in items { ... }", "Walks a list, a mesh's keys, a string's characters or a channel."},
    Gloss{"each", "for each item in items { ... }",
          "Names the item of each turn. Two names take a mesh's keys and values, or each pair's items."},
    Gloss{"in", "for each item in items { ... }\nitem in items",
          "Says what the loop walks, or asks what `contains` does. `not in` is the opposite."},
    Gloss{"break", "break", "Leaves the innermost loop."},
    Gloss{"continue", "continue", "Goes on with the innermost loop's next turn."},
    Gloss{"agent", "agent name(a, b = 1, ...rest) { ... }", "Makes a function. Without a name it is a value."},
    Gloss{"report", "report value", "Leaves the agent with the value. At the top level it ends the file."},
    Gloss{"attempt", "attempt { ... } rescue err { ... }", "Catches a `fail`, a runtime error or a refusal."},
    Gloss{"rescue", "attempt { ... } rescue err { ... }",
          "Runs on failure, with a mesh of `message`, `line`, `code` and `value`."},
    Gloss{"fail", "fail value", "Raises an error that carries the value."},
    Gloss{"weave", R"(weave "file.myx")", "Runs a module, and seeds the names that it exposes."},
    Gloss{"expose", "expose name", "Exports a global to whatever weaves this file."},
    Gloss{"as", R"(weave "file.myx" as name)", "Seeds one mesh of the module's names, and not the names themselves."},
    Gloss{"granting", R"(weave "file.myx" granting a, b)", "Lets the module call these capabilities."},
    Gloss{"needs", "needs lookup, spend(max 5, total 15)", "Declares the capabilities that this file may call."},
    Gloss{"max", "needs spend(max 5)", "Bounds the amount of one call."},
    Gloss{"total", "needs spend(total 15)", "Bounds the sum of the amounts in a run."},
    Gloss{"per_run", "needs spend(per_run 3)", "Bounds the number of calls in a run."},
    Gloss{"live", "live", "True."},
    Gloss{"dead", "dead", "False. As conditions, `void`, 0 and whatever is empty are dead too."},
    Gloss{"void", "void", "No value. It is what a missing key reads as."},
    Gloss{"and", "a and b", "Gives `a` if it is dead, and otherwise `b`."},
    Gloss{"or", "a or b", "Gives `a` if it is live, and otherwise `b`."},
    Gloss{"not", "not a", "Live if `a` is dead. It covers a comparison: `not a == b` means `not (a == b)`."},
    Gloss{"test", R"(test "what it shows" { ... })", "A test, which an ordinary run skips."},
    Gloss{"expect", "expect value is wanted", "Fails the test unless it holds."},
    Gloss{"is", "expect value is wanted", "Compares contents, as `same` does. `is not` is the opposite."},
    Gloss{"to", "give value to channel\nexpect value to fail", "Names the channel, or expects a failure."},
    Gloss{"with", R"(expect value to fail with "text")", "The failure's message must contain the text."},
    Gloss{"match", "match value { [a, b] { ... } _ { ... } }", "Runs the first arm whose pattern fits."},
    Gloss{"dispatch", "dispatch f(a, b)", "Makes a task, for `gather` to run in parallel on a copy of the arguments."},
    Gloss{"gather", "gather tasks", "Runs a list of tasks in parallel, and gives their results in order."},
    Gloss{"spawn", "spawn f(a, b)", "Starts the call as a fiber, which takes turns with the others."},
    Gloss{"give", "give value to channel", "Sends the value, and waits if the channel is full."},
    Gloss{"take", "take name from channel", "Waits for a value, and seeds the name with it."},
    Gloss{"from", "take name from channel", "Names the channel."},
    Gloss{"yield", "yield", "Lets other fibers run."},
};

static_assert(std::ranges::all_of(kKeywords, [](const Spelling& keyword) {
  return std::ranges::count(kGlossary, keyword.text, &Gloss::word) == 1;
}));

// Null unless it is a keyword, or a word such as `is` that some statement makes one.
constexpr const Gloss* glossOf(std::string_view word) {
  for (const Gloss& gloss : kGlossary) {
    if (gloss.word == word) return &gloss;
  }
  return nullptr;
}

}  // namespace myxo::editor
