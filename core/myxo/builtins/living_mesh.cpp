// The builtins that see how strong the calling file's globals are, and sweep the weak ones away.
#include <vector>

#include "myxo/bytecode/builtin.h"
#include "myxo/object/lists.h"
#include "myxo/object/meshes.h"
#include "myxo/object/strings.h"
#include "myxo/vm/living_mesh.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/pathways.h"

namespace myxo {
namespace {

Instance& callingFile(const Machine& machine) { return machine.runningFile().scopeOfNames(); }

std::vector<Pathway> pathwaysOf(Machine& machine, bool isByStrength) {
  Instance& file = callingFile(machine);
  machine.budget.spend(file.globals.size() + file.unslotted.size());
  return seededGlobals(file, isByStrength);
}

// Returns the names that it removed.
List* reap(Machine& machine, double threshold) {
  List* reaped = makeList(machine.heap, 0);
  for (const auto& [name, global] : pathwaysOf(machine, false)) {
    if (!(static_cast<double>(global->strength) < threshold)) continue;
    push(machine.heap, *reaped, makeString(machine.heap, name));
    removeGlobal(machine, *global);
  }
  return reaped;
}

Value strength(Machine& machine, Arguments arguments) {
  const std::string_view name = arguments[0].string()->view();
  machine.budget.spendOnBytes(name.size());
  if (const Global* global = callingFile(machine).find(name)) return static_cast<double>(global->strength);
  return machine.fence.indexOf(name) || !builtinNamed(name).isAbsent() ? 1.0 : 0.0;
}

Value strengths(Machine& machine, Arguments) {
  Mesh* mesh = makeMesh(machine.heap, 0);
  for (const auto& [name, global] : pathwaysOf(machine, true)) {
    set(machine.heap, *mesh, name, static_cast<double>(global->strength));
  }
  return mesh;
}

Value prune(Machine& machine, Arguments arguments) {
  return Value::fromCount(reap(machine, arguments.empty() ? 1 : arguments[0].number())->size);
}

Value metabolize(Machine& machine, Arguments arguments) {
  const uint32_t promoted = machine.memo.countPromoted(callingFile(machine));
  List* reaped = reap(machine, arguments.empty() ? 2 : arguments[0].number());
  Mesh* report = makeMesh(machine.heap, 3);
  set(machine.heap, *report, "reaped", reaped);
  set(machine.heap, *report, "count", Value::fromCount(reaped->size));
  set(machine.heap, *report, "promoted", Value::fromCount(promoted));
  return report;
}

constexpr Parameter kThreshold{"threshold", kNumber, Presence::Optional};

constexpr std::array kLivingMeshRows{
    Builtin{.name = "strength",
            .parameters = {{"name", kString}},
            .summary = "1 for a global's `seed`, plus 1 for each read; 0 if there is no such global.",
            .example = R"(strength("unseeded"))",
            .exampleResult = "0",
            .call = strength,
            .hasEffects = true},
    Builtin{.name = "mesh",
            .summary = "The script's globals and their strengths, strongest first.",
            .example = "mesh()",
            .exampleResult = "{}",
            .call = strengths,
            .hasEffects = true},
    Builtin{.name = "prune",
            .parameters = {kThreshold},
            .summary = "Removes the script's globals that are weaker than the threshold, or 1, and gives their count.",
            .example = "prune(2)",
            .exampleResult = "0",
            .call = prune,
            .hasEffects = true},
    Builtin{
        .name = "metabolize",
        .parameters = {kThreshold},
        .summary = "Prunes below the threshold, or 2. Gives the names, their count, and how many agents are memoized.",
        .example = "metabolize()",
        .exampleResult = "{reaped: [], count: 0, promoted: 0}",
        .call = metabolize,
        .hasEffects = true},
};

}  // namespace

constinit const BuiltinGroup kLivingMeshBuiltins{"The living mesh", kLivingMeshRows};

}  // namespace myxo
