// grammar.h: Myxo as GBNF, the grammar format under which llama.cpp decodes.
// Whatever it admits parses, bar a name bound twice, the nesting limit, and what syntax/mistakes.h finds.
#pragma once

#include <string>
#include <vector>

namespace myxo {

struct GrammarOptions {
  std::vector<std::string> capabilities;  // All that `needs` may name. Each satisfies `isName`.
  bool allowsModules = false;
  bool inCodeBlock = false;  // The script stands in a Markdown code block, as a chat model would rather write it.
};

std::string grammarOf(const GrammarOptions& options);

}  // namespace myxo
