// resolver.h: works out which pathway each name means.
//
// A name means the nearest scope that has it at the moment it is read. The statements of a scope run once and in
// order, so that is nearly always known here. It is not when a closure may run before or after a `seed`, when the name
// is decayed somewhere, or when a `weave` may bring it in. Only those names get a list of places to try at run time.
//
// The top level's names are globals. One that only top-level code can reach, in a file that nothing can ask about its
// living mesh, is a variable instead: no one could tell, and a register is faster.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "myxo/compiler/script.h"
#include "myxo/syntax/ast.h"

namespace myxo {

struct Variable {
  uint32_t id = 0;
  uint32_t symbol = 0;
  uint32_t functionDepth = 0;
  uint32_t scopeDepth = 0;
  Variable* shadowed = nullptr;
  uint32_t seedCount = 0;  // While resolving: the seeds passed so far.
  bool isAssigned = false;
  bool isCaptured = false;
  bool isTyped = false;
  bool isUncertain = false;  // Some use must check whether it is seeded.
  bool isWeavable = false;   // Its scope has a flat `weave`, which may seed it.
  bool holdsWoven = false;   // It has no name: it is the mesh of cells that such a `weave` seeds.

  [[nodiscard]] bool isRebound() const { return isAssigned || seedCount > 1; }
};

struct Reference {
  std::vector<const Variable*> candidates;  // To try first, nearest first.
  const Variable* variable = nullptr;       // What it means failing those; null for a global.
};

struct Scope {
  std::vector<Variable*> variables;
  Variable* woven = nullptr;
  Span span;
};

struct Resolution {
  std::deque<Variable> variables;
  std::vector<Reference> references;  // By `ast::Name::id`.
  std::vector<Scope> scopes;          // By `ast::Block::id`.
  std::vector<bool> isGlobalRebound;  // By symbol: the file may seed, assign, decay or expose the global.
  bool weavesIntoGlobals = false;     // A module may do so to any of them.
};

// Throws a Diagnostic if the result would be too large.
Resolution resolve(const ast::Tree& tree, Variant variant, CompileMeter& meter);

}  // namespace myxo
