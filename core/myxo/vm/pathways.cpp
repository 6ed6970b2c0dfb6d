#include "myxo/vm/pathways.h"

#include "base/text.h"
#include "myxo/object/meshes.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

// The seeded global that a slot of the running file stands for.
Global& seededGlobal(Machine& machine, uint32_t slot, std::string_view usualHint) {
  Instance& instance = machine.runningFile();
  Global& own = instance.globals[slot];
  if (!own.value.isAbsent()) return own;
  const std::string_view name = instance.program->globals[slot].text;
  if (instance.outer && !own.outer) own.outer = &globalNamed(machine, *instance.outer, name);
  if (own.outer && !own.outer->value.isAbsent()) return *own.outer;
  throw Fault{.code = "unknown-name",
              .message = concat({"unknown pathway ", quote(name)}),
              .hint = concat({usualHint, ": `seed ", abbreviate(name), " = ...`"}),
              .missedIn = &instance,
              .missedName = name};
}

// A cached result may rest on any agent that was reached by name, but on no data that was.
void replace(Machine& machine, Value& binding, Value value) {
  if (binding.isCallable()) machine.memo.invalidate();
  binding = value;
}

void seedIn(Machine& machine, Instance& instance, Global& global, Value value, Type contract) {
  replace(machine, global.value, value);
  global.strength = 1;
  global.contract = contract;
  if (global.order == 0) global.order = ++instance.seededCount;
}

void checkAssignment(const Machine& machine, Value value, Type contract) {
  if (contract == Type::Any) return;
  const auto [script, name] = machine.here();
  checkType(value, contract, Boundary::Seed, script->source().text(name));
}

}  // namespace

Value readGlobal(Machine& machine, uint32_t slot) {
  Global& global =
      seededGlobal(machine, slot, "a name must be seeded before it is read, in this block or one around it");
  ++global.strength;
  machine.memo.noteOuterRead(global.value);
  return global.value;
}

void assignGlobal(Machine& machine, uint32_t slot, Value value) {
  Global& global = seededGlobal(machine, slot, "`=` changes a name that exists; make a new one first");
  checkAssignment(machine, value, global.contract);
  machine.memo.taint();
  replace(machine, global.value, value);
}

void decayGlobal(Machine& machine, uint32_t slot) {
  removeGlobal(machine, seededGlobal(machine, slot, "only a name that exists can decay"));
}

void seedGlobal(Machine& machine, uint32_t slot, Value value, Type contract) {
  Instance& file = machine.runningFile();
  if (!file.outer) return seedIn(machine, file, file.globals[slot], value, contract);
  seedIn(machine, *file.outer, globalNamed(machine, *file.outer, file.program->globals[slot].text), value, contract);
}

void removeGlobal(Machine& machine, Global& global) {
  machine.memo.taint();
  replace(machine, global.value, Value::absent());
  global.strength = 0;
  global.order = 0;
}

void importGlobals(Machine& machine, Instance& file, const Mesh& names) {
  Instance& instance = file.scopeOfNames();
  forEachEntry(names, [&](const String& name, Value value) {
    seedIn(machine, instance, globalNamed(machine, instance, name.view()), value, Type::Any);
  });
}

void assignCell(Machine& machine, Cell& cell, Value value) {
  checkAssignment(machine, value, cell.contract);
  replace(machine, cell.value, value);
}

void seedCell(Machine& machine, Cell& cell, Value value, Type contract) {
  replace(machine, cell.value, value);
  cell.contract = contract;
}

void importCells(Machine& machine, Mesh& cells, const Mesh& names) {
  forEachEntry(names, [&](const String& name, Value value) {
    const Mesh::Entry* known = find(machine.budget, cells, name);
    Cell& cell = known ? *known->value.as<Cell>() : *machine.heap.make<Cell>();
    if (!known) add(machine.heap, cells, name, Value::fromHandle(&cell));
    seedCell(machine, cell, value, Type::Any);
  });
}

void checkType(Value value, Type type, Boundary boundary, std::string_view name) {
  if (typeOf(value) == type) return;
  const std::string_view subject = boundary == Boundary::Parameter ? "the parameter " : "";
  const std::string_view verb = boundary == Boundary::Result ? " must report " : " must be ";
  throw Fault{.code = "type-contract",
              .message = concat({subject, quote(name), verb, describe(type), ", but this is ", describe(value)}),
              .hint = concat({"give it ", describe(type), ", or change its annotation; `any` takes every value"}),
              .blamesCaller = boundary != Boundary::Seed};
}

}  // namespace myxo
