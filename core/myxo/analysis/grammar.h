// grammar.h: Myxo as GBNF, the grammar format under which llama.cpp decodes.
// Whatever it admits parses, bar a name bound twice, the nesting limit, and what syntax/mistakes.h finds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace myxo {

struct GrammarCapability {
  std::string name;     // It satisfies `isName`.
  uint32_t fewest = 0;  // Of its arguments.
  uint32_t most = UINT32_MAX;
};

struct GrammarOptions {
  std::vector<GrammarCapability> capabilities;  // All that `needs` may name.
  bool allowsModules = false;
  bool inCodeBlock = false;  // The script stands in a Markdown code block, as a chat model would rather write it.
  bool isReply = false;      // It also admits what analysis/reply.h turns into Myxo.
};

std::string grammarOf(const GrammarOptions& options);

}  // namespace myxo
