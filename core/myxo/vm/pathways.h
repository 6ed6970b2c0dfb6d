// pathways.h: reading, assigning, seeding and decaying globals and cells, with all that the interpreter's fast paths
// leave out: missing names, type contracts, and telling the memo what has changed.
#pragma once

#include <cstdint>
#include <string_view>

#include "myxo/bytecode/bytecode.h"
#include "myxo/vm/instance.h"

namespace myxo {

// These four take a slot of the running file.
Value readGlobal(Machine& machine, uint32_t slot);
void assignGlobal(Machine& machine, uint32_t slot, Value value);
void seedGlobal(Machine& machine, uint32_t slot, Value value, Type contract);
void decayGlobal(Machine& machine, uint32_t slot);

void removeGlobal(Machine& machine, Global& global);
void importGlobals(Machine& machine, Instance& file, const Mesh& names);

void assignCell(Machine& machine, Cell& cell, Value value);
// Seeding with `Value::absent()` empties the cell.
void seedCell(Machine& machine, Cell& cell, Value value, Type contract);
void importCells(Machine& machine, Mesh& cells, const Mesh& names);

void checkType(Value value, Type type, Boundary boundary, std::string_view name);

}  // namespace myxo
