// instance.h: a compiled file within one run: its globals, its agents' state and its authority.
#pragma once

#include <cstdint>
#include <forward_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "myxo/compiler/script.h"
#include "myxo/fence/fence.h"
#include "myxo/object/heap.h"
#include "myxo/vm/routers.h"

namespace myxo {

struct Instance;
struct Machine;
struct ModuleFile;

struct Global {
  static constexpr uint32_t kBytes = 32;

  Value value = Value::absent();
  uint64_t strength = 0;
  Global* outer = nullptr;  // In an entry, the main script's global of this name, once it has been looked for.
  uint32_t order = 0;       // When the script first seeded it. 0 for builtins and natives, which are never pruned.
  Type contract = Type::Any;
  bool isExposed = false;
};

// A prototype within one instance. The first five fields are all that a plain call reads.
struct Function {
  static constexpr uint32_t kBytes = 40;

  const Instruction* code = nullptr;
  Global* globals = nullptr;
  uint32_t registerCount = 0;
  uint32_t plainArity = 0;  // No call matches this if calls need more than a frame: defaults, `...rest` or extra steps.
  uint32_t callsUntilMemo = 0;

  const Prototype* prototype = nullptr;
  Instance* instance = nullptr;
  int32_t memoCredit = 0;
  uint8_t memoSetbacks = 0;
  uint64_t memoHits = 0;  // Only for the host to see.
};

struct Instance {
  static constexpr uint32_t kBytes = 256;

  struct Exposure {
    uint32_t slot;
    Span span;
  };

  const Script* script = nullptr;
  const Program* program = nullptr;
  std::vector<Global> globals;  // By slot.
  // Those that the file never mentions, which a host or a module brought.
  std::map<std::string, Global, std::less<>> unslotted;
  uint32_t seededCount = 0;
  std::vector<Function> functions;
  std::forward_list<Native> natives;
  std::map<std::string, Router, std::less<>> routers;

  Authority ownAuthority;
  Authority* authority = &ownAuthority;
  Instance* outer = nullptr;  // For an entry of a session: the main script, whose globals it reads and seeds.

  ModuleFile* module = nullptr;
  std::vector<Exposure> exposures;
  Mesh* exposed = nullptr;  // Set once a module has run to its end.

  // Whose globals and routers this file's builtins reach by name.
  Instance& scopeOfNames() { return outer ? *outer : *this; }
  [[nodiscard]] Global* find(std::string_view name);
  void trace(Tracer& tracer) const;

  // Calls `visit(name, global)`.
  template <typename Visitor>
  void forEachGlobal(Visitor visit) {
    for (size_t slot = 0; slot < globals.size(); ++slot) visit(program->globals[slot].text, globals[slot]);
    for (auto& [name, global] : unslotted) visit(std::string_view(name), global);
  }
};

[[noreturn]] void raiseCompileLimit(const Script& script, uint64_t limit);
// Raises a syntax error that points into the script, or whatever `limits` does.
const Program& programOf(Script& script, Variant variant, const CompileMeter::Check& limits);

Instance& instantiateMain(Machine& machine, const Mesh* hostGlobals);
Instance& instantiateModule(Machine& machine, Script& script, bool isFirst);
Instance& instantiateEntry(Machine& machine, Script& script);

// The global of this name, which is made if need be.
Global& globalNamed(Machine& machine, Instance& instance, std::string_view name);

}  // namespace myxo
