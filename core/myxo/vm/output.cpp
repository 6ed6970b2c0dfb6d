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
  const uint64_t limit = machine.options.limits.output;
  if (machine.outputBytes + line.view().size() > limit) {
    raise(FaultKind::Limit, "max-output", concat({"the run would print more than ", limit, " bytes"}),
          "emit less, or `report` the data instead; the host sets `maxOutput`");
  }
  machine.outputBytes += line.view().size();
  machine.events.emplace_back(OutputEvent{std::string(line.view())});
}

}  // namespace myxo
