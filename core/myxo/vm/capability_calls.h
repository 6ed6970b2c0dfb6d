// capability_calls.h: the one place that every capability call passes, however the script reached it and whether the
// native is sync or async. It asks the fence, writes the ledger entry, and only then asks the host.
//
// A call request is its own ledger entry, so no call can be made unrecorded.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string_view>

#include "myxo/fence/fence.h"
#include "myxo/object/wire.h"
#include "myxo/vm/events.h"

namespace myxo {

struct Fiber;
struct Machine;

class CapabilityCalls {
 public:
  explicit CapabilityCalls(Machine& machine) : machine_(machine) {}

  // Raises a refusal, or parks the running fiber until `answer`. The result will go to `slot`, one of its registers.
  void call(Value& slot, std::span<const Value> arguments);

  // For a call whose arguments a front end could not turn into data.
  void recordUnsent(std::string_view name, Fault& fault);
  void answer(uint32_t seq, CallOutcome outcome, const Decoded& data);
  // Waits no longer for the calls in flight. They may have been made, so they stay paid for.
  void dropCalls();
  [[nodiscard]] bool hasCallsInFlight() const { return !inFlight_.empty(); }
  [[nodiscard]] bool hasRoom() const;
  // Null unless the call is in flight.
  [[nodiscard]] Fiber* callerOf(uint32_t seq) const;

  // A copy of what a sealed value holds. Any other value is itself.
  Value reveal(Value value);
  // Data for the host, with its sealed values opened.
  Wire encodeOpened(Value value, std::string_view what);

  // Raises a refusal unless the running file may pass `name` on to a module.
  void requireGrantable(std::string_view name);

 private:
  struct CallInFlight {
    Verdict verdict;
    Fiber* fiber;
    bool isSealed;
    Value* slot;  // A parked fiber's registers don't move.
  };

  uint32_t record(std::string_view name, Wire arguments, std::optional<double> amount, const Refusal* refusal,
                  Seals seals = {});
  [[noreturn]] void refuse(std::string_view name, Wire arguments, std::optional<double> amount, const Refusal& refusal,
                           Seals seals = {});

  void noteRevealed(Seals seals);

  Machine& machine_;
  std::set<uint32_t> revealed_;
  uint32_t entryCount_ = 0;
  std::map<uint32_t, CallInFlight> inFlight_;
};

}  // namespace myxo
