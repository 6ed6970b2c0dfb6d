// language.h: what the machine leaves to a front end other than Myxo's. Only a binary that names one contains its code.
#pragma once

#include <memory>
#include <string>

#include "base/compile_meter.h"
#include "base/source.h"
#include "myxo/bytecode/program.h"
#include "myxo/object/fault.h"

namespace myxo {

class Heap;
struct Frame;
struct Machine;

struct Language {
  // Throws a Diagnostic.
  std::unique_ptr<Program> (*compile)(const Source& source, CompileMeter& meter);
  // One of its own instructions. False if it must be repeated.
  bool (*execute)(Machine& machine, Frame& frame, const Instruction& instruction);
  // Between its values and those that cross to a host. The first works in place.
  Value (*fromData)(Heap& heap, Value data);
  Value (*toData)(Machine& machine, Value value);
  // Makes a fault that nothing caught fit for the host.
  void (*reword)(Machine& machine, Fault& fault);
};

}  // namespace myxo
