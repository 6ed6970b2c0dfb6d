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

// A module that exposes nothing is of no use to the tests that weave it, so this adds an `expose` for each agent.
std::string withAgentsExposed(const std::string& path, std::string text, std::string tests);

// The same file, in which each statement inside an agent first emits "@" and its line.
std::string tracing(std::string text);

}  // namespace myxo::lc
