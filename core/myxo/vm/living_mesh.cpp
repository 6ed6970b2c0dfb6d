#include "myxo/vm/living_mesh.h"

#include <algorithm>
#include <map>

#include "base/sorting.h"
#include "myxo/vm/machine.h"

namespace myxo {
namespace {

void addPathways(LivingMesh& mesh, Instance& file) {
  for (const auto& [name, global] : seededGlobals(file, true)) {
    if (mesh.pathways.size() == LivingMesh::kMostRows)
      ++mesh.omittedPathways;
    else
      mesh.pathways.push_back({name, typeOf(global->value), global->strength});
  }
}

// Inserts in order and drops the last, so that a script with any number of agents takes a bounded list.
void addMemoized(LivingMesh& mesh, const Function& function, uint32_t cachedResults) {
  std::vector<LivingMesh::Memoized>& rows = mesh.memoized;
  const auto place = std::ranges::upper_bound(rows, function.memoHits, std::greater(), &LivingMesh::Memoized::hits);
  const Script& script = *function.instance->script;
  const Prototype& agent = *function.prototype;
  rows.insert(place,
              {agent.name, script.name(), script.source().line(agent.span.begin), function.memoHits, cachedResults});
  if (rows.size() <= LivingMesh::kMostRows) return;
  rows.pop_back();
  ++mesh.omittedMemoized;
}

}  // namespace

std::vector<Pathway> seededGlobals(Instance& file, bool isByStrength) {
  std::vector<Pathway> pathways;
  file.forEachGlobal([&](std::string_view name, Global& global) {
    if (global.order != 0) pathways.push_back({name, &global});
  });
  sortBy(pathways, [&](const Pathway& each) {
    return std::pair(isByStrength ? UINT64_MAX - each.global->strength : 0, each.global->order);
  });
  return pathways;
}

LivingMesh livingMeshOf(const Machine& machine) {
  LivingMesh mesh;
  if (machine.instances.empty()) return mesh;
  addPathways(mesh, *machine.instances.front());

  std::map<const Function*, uint32_t> cachedResults;
  machine.memo.forEachCallee([&](Value callee) { ++cachedResults[callee.closure()->function]; });
  for (const auto& file : machine.instances) {
    for (const Function& function : file->functions) {
      const auto cached = cachedResults.find(&function);
      if (cached != cachedResults.end())
        addMemoized(mesh, function, cached->second);
      else if (function.memoHits > 0)
        addMemoized(mesh, function, 0);
    }
  }
  return mesh;
}

}  // namespace myxo
