// outline.h: a file's table of contents: its needs, tests and globals, and its agents at any depth.
#pragma once

#include <vector>

#include "myxo/editor/symbols.h"

namespace myxo::editor {

struct Heading {
  const Declaration* declaration = nullptr;
  std::vector<Heading> children;
};

inline std::vector<Heading> outline(const SymbolTable& symbols) {
  std::vector<Heading> top;
  std::vector<Heading*> open;
  for (const Declaration& each : symbols.declarations) {
    const bool isLocal = each.scope != 0 && each.scope != kNone;
    if (isLocal && each.kind != Kind::Agent) continue;
    while (!open.empty() && !open.back()->declaration->whole.contains(each.name.begin)) open.pop_back();
    std::vector<Heading>& siblings = open.empty() ? top : open.back()->children;
    open.push_back(&siblings.emplace_back(Heading{&each}));
  }
  return top;
}

}  // namespace myxo::editor
