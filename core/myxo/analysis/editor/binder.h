// binder.h: ties each use of a name to its declaration as a sketch is drawn, in constant time for each, amortized.
//
// A name means the nearest scope that has it when it is read. An agent may run later than it is written, so a use
// inside one stays open to whatever the scopes around the agent go on to seed.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "myxo/analysis/editor/sketch.h"

namespace myxo::editor {

class Binder {
 public:
  explicit Binder(Sketch& sketch) : sketch_(sketch) {}

  void open(uint32_t offset, bool isAgent);
  void close(uint32_t offset);
  void seed(uint32_t declaration, uint32_t offset);
  void use(uint32_t word);
  // Leaves a use open to later seeds, as one in an agent is.
  void defer(uint32_t word);

 private:
  struct Pathway {
    std::vector<uint32_t> seeded;    // Declarations, innermost last.
    std::vector<uint32_t> deferred;  // Words. Those inside the innermost scope come last.
  };

  struct OpenScope {
    uint32_t id = 0;
    bool isAgent = false;
    size_t firstSeed = 0;
    size_t firstUse = 0;
  };

  Sketch& sketch_;
  std::map<std::string_view, Pathway> pathways_;  // Ordered, so that no choice of names can make it slow.
  std::vector<OpenScope> open_;
  std::vector<Pathway*> seeds_;  // Of the open scopes.
  std::vector<uint32_t> uses_;   // Those that no finished agent holds.
};

inline void Binder::open(uint32_t offset, bool isAgent) {
  const uint32_t outerDepth = open_.empty() ? 0 : sketch_.scopes[open_.back().id].agentDepth;
  open_.push_back({static_cast<uint32_t>(sketch_.scopes.size()), isAgent, seeds_.size(), uses_.size()});
  sketch_.scopes.push_back({{offset, offset}, outerDepth + (isAgent ? 1 : 0)});
}

inline void Binder::close(uint32_t offset) {
  const OpenScope scope = open_.back();
  open_.pop_back();
  sketch_.scopes[scope.id].span.end = offset;
  for (; seeds_.size() > scope.firstSeed; seeds_.pop_back()) seeds_.back()->seeded.pop_back();
  for (; scope.isAgent && uses_.size() > scope.firstUse; uses_.pop_back()) defer(uses_.back());
}

inline void Binder::seed(uint32_t declaration, uint32_t offset) {
  Declaration& seeded = sketch_.declarations[declaration];
  seeded.scope = open_.back().id;
  seeded.seededAt = offset;
  Pathway& pathway = pathways_[sketch_.text(seeded.name)];
  pathway.seeded.push_back(declaration);
  seeds_.push_back(&pathway);

  for (; !pathway.deferred.empty(); pathway.deferred.pop_back()) {
    Word& word = sketch_.words[pathway.deferred.back()];
    if (word.token.span.begin < sketch_.scopes[seeded.scope].span.begin) break;
    // Scopes are numbered as they open, so a lower number is further out.
    const bool isNearer = word.declaration == kNone || sketch_.declarations[word.declaration].scope < seeded.scope;
    if (isNearer) word.declaration = declaration;
  }
}

inline void Binder::use(uint32_t word) {
  const Pathway& pathway = pathways_[sketch_.text(sketch_.words[word])];
  if (!pathway.seeded.empty()) sketch_.words[word].declaration = pathway.seeded.back();
  uses_.push_back(word);
}

inline void Binder::defer(uint32_t word) { pathways_[sketch_.text(sketch_.words[word])].deferred.push_back(word); }

}  // namespace myxo::editor
