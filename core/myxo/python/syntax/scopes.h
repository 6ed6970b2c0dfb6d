// scopes.h: finds the variable that each name means, by Python's rules. Names at the top level are globals, and have
// none.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "myxo/python/syntax/ast.h"

namespace myxo::python {

struct Variable {
  const Scope* frame = nullptr;  // The function, or the top level, whose registers hold it.
  bool isCaptured = false;
  bool isEverUnbound = false;
  bool changesInExpression = false;  // By `:=`.

  // The compiler's.
  uint32_t place = 0;
  bool isParameter = false;
  bool isSurelyBound = false;
};

struct Scope {
  Scope* outer = nullptr;
  const Scope* frame = this;  // A comprehension runs in the frame around it.
  bool isComprehension = false;
  std::map<std::string_view, Variable> variables;
  std::map<std::string_view, const Node*> declarations;  // `global` and `nonlocal`.
};

struct Scopes {
  struct GlobalRead {
    const Node* name;
    const Node* call;  // Null unless it is called there.
  };

  std::deque<Scope> all;
  std::vector<GlobalRead> globalReads;
  std::set<std::string_view> boundGlobals;
};

// Throws a Diagnostic.
void resolve(Node& body, Scopes& scopes, CompileMeter& meter);

}  // namespace myxo::python
