// survey.h: the facts about a file that `check` and `plan` draw their conclusions from.
#pragma once

#include <cstdint>
#include <vector>

#include "myxo/compiler/resolver.h"
#include "myxo/syntax/ast.h"

namespace myxo {

struct Survey {
  static constexpr uint32_t kNever = UINT32_MAX;

  // A name that is read, assigned or decayed.
  struct Use {
    ast::Name name;
    bool isInAgent = false;
    bool isCalled = false;
    uint32_t argumentCount = 0;
    bool mayPassMesh = true;  // False if its only argument is plainly something else.
  };

  // What the file does to the global with some name.
  struct GlobalFacts {
    uint32_t seedCount = 0;
    uint32_t seededFrom = kNever;  // Code from this offset on can run only after the first seed.
    bool isChanged = false;        // Assigned or decayed.
    const ast::Agent* agent = nullptr;
  };

  explicit Survey(const ast::Tree& tree);

  // Whether the name may mean the global, and whether it can mean nothing else.
  [[nodiscard]] bool mayBeGlobal(const ast::Name& name) const { return !names.references[name.id].variable; }
  [[nodiscard]] bool mustBeGlobal(const ast::Name& name) const {
    return mayBeGlobal(name) && names.references[name.id].candidates.empty();
  }
  // Whether it may mean a global that the file has not seeded: a builtin, a native or the host's data.
  [[nodiscard]] bool mayBePredefined(const ast::Name& name) const {
    return mayBeGlobal(name) && name.span.begin < globals[name.symbol].seededFrom;
  }

  Resolution names;
  std::vector<Use> uses;
  std::vector<GlobalFacts> globals;               // By symbol.
  std::vector<const ast::Agent*> agentsOfLocals;  // By variable.
  std::vector<const ast::Need*> needs;
  std::vector<const ast::Statement*> seedsInLoops;  // Each is an `ast::Seed`.
  std::vector<ast::Name> grants;
  bool weaves = false;
};

}  // namespace myxo
