#include "myxo/vm/output.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {

void emit(Machine& machine, std::span<const Value> values) {
  machine.memo.taint();
  machine.budget.spend(1);
  const auto emitText = [](Machine& machine, Value, TextBuilder& line) {
    line.append('\n');
    emitLine(machine, line.view());
    return Value();
  };
  printAll(machine, {values, " ", emitText});
}

void emitLine(Machine& machine, std::string_view line) {
  if (machine.outputBytes + line.size() > machine.options.limits.output) raiseOutputLimit(machine);
  machine.outputBytes += line.size();
  machine.events.emplace_back(OutputEvent{std::string(line)});
}

size_t roomForError(const Machine& machine) {
  constexpr uint64_t kAlwaysAllowed = 1000;
  const uint64_t limit = machine.options.limits.output;
  // A task's error goes to the run that gathers it, which may rescue it whole.
  if (machine.options.taskNesting > 0) return Heap::kLargestBlock;
  return static_cast<size_t>(
      std::clamp(limit - std::min(limit, machine.errorBytes), kAlwaysAllowed, Heap::kLargestBlock));
}

std::string fitError(Machine& machine, std::string_view text) {
  constexpr std::string_view kCutMark = "...";
  const size_t room = roomForError(machine);
  machine.errorBytes += std::min(room, text.size());
  if (text.size() <= room) return std::string(text);
  size_t size = room - kCutMark.size();
  while (utf8::isContinuation(text[size])) --size;
  return concat({text.substr(0, size), kCutMark});
}

void raiseOutputLimit(const Machine& machine) {
  raise(FaultKind::Limit, "max-output",
        concat({"the run would print more than ", machine.options.limits.output, " bytes"}),
        "emit less, or `report` the data instead; the host sets `maxOutput`");
}

}  // namespace myxo
