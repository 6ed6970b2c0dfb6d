// living_mesh.h: a file's globals by strength, and a picture of a run's living mesh for its host.
// Looking changes nothing and costs no steps. A builtin that looks must pay for it itself.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "myxo/syntax/type.h"
#include "myxo/vm/events.h"

namespace myxo {

struct Global;
struct Instance;
struct Machine;

struct Pathway {
  std::string_view name;
  Global* global;
};

// The globals that the script has seeded: oldest first, or strongest first and then oldest.
std::vector<Pathway> seededGlobals(Instance& file, bool isByStrength);

// Its views are good for as long as the run lives.
struct LivingMesh {
  static constexpr size_t kMostRows = 1000;

  struct Strength {
    std::string_view name;
    Type type;
    uint64_t strength;
  };

  struct Memoized {
    std::string_view agent;
    FileName file;
    uint32_t line;
    uint64_t hits;
    uint32_t cachedResults;
  };

  std::vector<Strength> pathways;  // The main script's, strongest first.
  std::vector<Memoized> memoized;  // Of every file, most hits first.
  uint32_t omittedPathways = 0;
  uint32_t omittedMemoized = 0;
};

LivingMesh livingMeshOf(const Machine& machine);

}  // namespace myxo
