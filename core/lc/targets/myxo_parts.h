// myxo_parts.h: the parts of a Myxo candidate, for mending one at a time and for saying what ran.
// A file that doesn't parse has none.
#pragma once

#include <string>
#include <vector>

namespace myxo::lc {

struct AgentPart {
  std::string name;
  std::string text;
};

// Those at the top level.
std::vector<AgentPart> agentsIn(std::string text);

// The same file, in which each statement inside an agent first emits "@" and its line.
std::string tracing(std::string text);

}  // namespace myxo::lc
