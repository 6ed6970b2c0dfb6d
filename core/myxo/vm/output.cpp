#include "myxo/vm/output.h"

#include "base/text.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {

void emit(Machine& machine, std::span<const Value> values) {
  machine.memo.taint();
  machine.budget.spend(1);
  TextBuilder line(machine.heap);
  for (size_t i = 0; i < values.size(); ++i) {
    print(line, values[i]);
    line.append(i + 1 < values.size() ? ' ' : '\n');
  }
  emitLine(machine, line.view());
}

void emitLine(Machine& machine, std::string_view line) {
  if (machine.outputBytes + line.size() > machine.options.limits.output) raiseOutputLimit(machine);
  machine.outputBytes += line.size();
  machine.events.emplace_back(OutputEvent{std::string(line)});
}

void raiseOutputLimit(const Machine& machine) {
  raise(FaultKind::Limit, "max-output",
        concat({"the run would print more than ", machine.options.limits.output, " bytes"}),
        "emit less, or `report` the data instead; the host sets `maxOutput`");
}

}  // namespace myxo
