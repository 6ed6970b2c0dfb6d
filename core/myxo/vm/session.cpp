#include "myxo/vm/session.h"

#include <algorithm>
#include <utility>

#include "myxo/vm/calls.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {

void Session::queue(std::shared_ptr<Script> entry, bool wasCutShort) {
  machine_.scheduler.cutShort(wasCutShort);
  if (wasCutShort) {
    machine_.capabilityCalls.dropCalls();
    machine_.modules.dropRequests();
    machine_.tasks.dropBatch();
  }
  machine_.budget.restart();
  machine_.outputBytes = machine_.errorBytes = 0;
  machine_.endPlace = {entry.get()};
  entries_.push_back(std::move(entry));
  hasNextEntry_ = true;
}

void Session::startNextEntry() {
  // An entry that fills the memory must leave room to start the one that frees it.
  constexpr uint64_t kMostHeldBack = 64 << 10;
  Heap& heap = machine_.heap;
  hasNextEntry_ = false;
  heap.refund(std::exchange(bytesHeldBack_, 0));
  Instance& instance = instantiateEntry(machine_, *entries_.back());
  const Value topLevel = newClosure(machine_, instance.functions.front());
  startFiber(machine_, machine_.scheduler.startMain(), topLevel, {});
  bytesHeldBack_ = std::min(kMostHeldBack, heap.room() / 2);
  heap.charge(bytesHeldBack_);
}

std::string Session::concludeEntry() {
  // A fiber that waits is in no deadlock yet: a later entry may bring what it waits for.
  machine_.scheduler.raiseUnseenFailure();
  const Value result = machine_.scheduler.main()->payload;
  Heap& heap = machine_.heap;
  if (result.isVoid()) return encodeData(heap, result, "").bytes;
  const std::string_view quote = result.isString() ? "\"" : "";
  TextBuilder text(heap);
  for (const std::string_view part : {quote, toText(heap, result)->view(), quote}) text.append(part);
  return encodeData(heap, text.finish(), "").bytes;
}

}  // namespace myxo
