#include "myxo/fence/gate.h"

#include <utility>

#include "base/text.h"
#include "myxo/vm/machine.h"

namespace myxo {
namespace {

// What the host keeps for an entry, besides its arguments, result and error.
constexpr uint64_t kEntryBytes = 128;

}  // namespace

void Gate::call(Value& slot, std::span<const Value> arguments) {
  machine_.memo.taint();
  const auto [name, capability, namer] = *slot.native();
  Authority& site = *machine_.runningFile().authority;
  Verdict verdict = machine_.fence.judge(capability, arguments, site, *namer->authority, machine_.budget);

  Wire sent;
  try {
    sent = encodeArguments(machine_.heap, arguments, name);
  } catch (const Fault& fault) {
    // The attempt belongs in the ledger even though its arguments can't go there.
    if (fault.endsRun()) throw;
    if (verdict.refusal) refuse(name, {}, verdict.amount, *verdict.refusal);
    const Refusal notData{fault.code, fault.message};
    record(name, {}, verdict.amount, &notData);
    throw;
  }
  if (verdict.refusal) refuse(name, std::move(sent), verdict.amount, *verdict.refusal);

  const uint32_t seq = record(name, std::move(sent), verdict.amount, nullptr);
  machine_.fence.reserve(verdict);
  inFlight_.emplace(seq, CallInFlight{std::move(verdict), machine_.fiber, &slot});
  machine_.parkForHost();
}

void Gate::answer(uint32_t seq, CallOutcome outcome, std::string_view payload) {
  const auto node = inFlight_.extract(seq);
  if (!node) return;
  const auto& [verdict, fiber, slot] = node.mapped();
  machine_.fence.settle(verdict, outcome);
  if (outcome == CallOutcome::Returned) {
    const Decoded result = decodeData(machine_.heap, payload);
    *slot = result.value;
    machine_.heap.charge(result.weight);
    return machine_.resume(*fiber);
  }
  machine_.heap.charge(payload.size());
  const std::string_view name = machine_.options.capabilities[verdict.capability].name;
  machine_.resumeWith(*fiber, {.code = "native-failed",
                               .message = concat({quote(name), " failed: ", payload}),
                               .hint = "handle a capability's failure with `attempt { ... } rescue err { ... }`"});
}

void Gate::requireGrantable(std::string_view name) {
  const std::optional<Refusal> refusal = machine_.fence.judgeGrant(*machine_.runningFile().authority, name);
  if (refusal) refuse(name, {}, std::nullopt, *refusal);
}

uint32_t Gate::record(std::string_view name, Wire arguments, std::optional<double> amount, const Refusal* refusal) {
  machine_.heap.charge(kEntryBytes + arguments.weight + (refusal ? name.size() + refusal->message.size() : 0));
  const Place place = machine_.here();
  machine_.events.emplace_back(CallEvent{.seq = ++entryCount_,
                                         .name = name,
                                         .arguments = std::move(arguments.bytes),
                                         .amount = amount,
                                         .file = place.script->name(),
                                         .line = place.script->source().line(place.span.begin),
                                         .refusal = refusal ? std::optional(refusal->message) : std::nullopt});
  return entryCount_;
}

void Gate::refuse(std::string_view name, Wire arguments, std::optional<double> amount, const Refusal& refusal) {
  record(name, std::move(arguments), amount, &refusal);
  raise(FaultKind::Fence, refusal.code, refusal.message, refusal.hint);
}

}  // namespace myxo
