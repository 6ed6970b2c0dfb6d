// grammar.h: writes and mutates inputs by the rules in a file of grammars/, which gets past a parser as random bytes
// seldom do. These grammars reuse a few names so that their programs also run, and they stray outside the language.
//
// `== name` opens a rule, and each line under it is an alternative; under `== name words` each word is. `$name` or
// `${name}` stands for a rule. A rule's first alternative is its way out of recursion.
#pragma once

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "myxo/bytecode/builtin.h"
#include "targets.h"

namespace myxo::fuzz {

class Grammar {
 public:
  explicit Grammar(const std::string& path) {
    rules_["nl"] = {{"\n"}};
    rules_["sp"] = {{" "}};
    rules_["ff"] = {{"\f"}};
    forEachBuiltin([this](const Builtin& builtin) {
      rules_["builtin"].alternatives.emplace_back(builtin.name);
      rules_["example"].alternatives.emplace_back(builtin.example);
    });
    std::ifstream file(path);
    require(file.is_open(), concat({"there is a grammar at ", path}));
    Rule* rule = nullptr;
    for (std::string line; std::getline(file, line);) {
      std::istringstream words(line);
      std::string word;
      if (line.starts_with("== ") && words >> word >> word) {
        rule = &(rules_[word] = {.isOfWords = line.ends_with(" words")});
      } else if (rule && rule->isOfWords) {
        while (words >> word) rule->alternatives.push_back(word);
      } else if (rule && !line.empty()) {
        rule->alternatives.push_back(line);
      }
    }
  }

  // A new input, or this one with a line added, or with a word replaced.
  std::string mutate(std::string text, Dice& dice) const {
    const uint32_t place = dice.below(text.size() + 1);
    if (text.empty() || dice.oneIn(6)) return expand("$input", 4 + dice.below(4), dice);
    if (dice.oneIn(2)) {
      return text.insert(text.rfind('\n', place) + 1, expand("$line$nl", 2 + dice.below(4), dice));
    }
    const auto begin = std::find_if_not(text.rend() - place, text.rend(), isNamePart).base();
    const auto end = std::find_if_not(text.begin() + place, text.end(), isNamePart);
    return text.replace(begin, end, expand("$piece", 2 + dice.below(3), dice));
  }

 private:
  struct Rule {
    std::vector<std::string> alternatives;
    bool isOfWords = false;
  };

  std::string expand(std::string_view pattern, uint32_t depth, Dice& dice) const {
    std::string text;
    for (size_t mark = 0; (mark = pattern.find('$')) != std::string_view::npos;) {
      text += pattern.substr(0, mark);
      const bool isBraced = pattern.substr(mark).starts_with("${");
      pattern.remove_prefix(mark + (isBraced ? 2 : 1));
      const std::string name(leadingWord(pattern));
      pattern.remove_prefix(name.size() + (isBraced ? 1 : 0));
      const auto& [alternatives, isOfWords] = rules_.at(name);
      const std::string& chosen = depth > 0 || isOfWords ? dice.among(alternatives) : alternatives.front();
      text += expand(chosen, std::max(depth, 1U) - 1, dice);
    }
    return text += pattern;
  }

  std::map<std::string, Rule> rules_;
};

}  // namespace myxo::fuzz
