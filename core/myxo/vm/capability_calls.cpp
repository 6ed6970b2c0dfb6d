#include "myxo/vm/capability_calls.h"

#include <utility>

#include "base/text.h"
#include "myxo/vm/machine.h"

namespace myxo {
namespace {

// What the host keeps for an entry, besides its arguments, result and error.
constexpr uint64_t kEntryBytes = 128;

Refusal refusalOfUngranted(std::string_view name) {
  return {"ungranted", concat({quote(name), " is refused: the host does not grant it"}),
          "declaring a capability grants nothing; only the host can"};
}

// For a call that gave no result. `reason` is the host's.
Fault faultOf(const Capability& capability, CallOutcome outcome, std::string_view reason) {
  const auto refused = [&](std::string_view code, std::string_view hint) {
    return Fault{.kind = FaultKind::Fence,
                 .code = code,
                 .message = concat({quote(capability.name), " is refused: ", reason}),
                 .hint = std::string(hint),
                 .fate = CallFate::Refused};
  };
  Fault failed{.code = "native-failed",
               .message = concat({quote(capability.name), " failed: ", reason}),
               .hint = "handle a capability's failure with `attempt { ... } rescue err { ... }`",
               .fate = CallFate::Failed};
  switch (outcome) {
    case CallOutcome::NotApproved:
      return refused("not-approved", "each call of it needs the host's approval; handle a refusal with `attempt`");
    case CallOutcome::BadArguments: return refused("bad-arguments", "pass what the host's description of it asks for");
    case CallOutcome::UnsafeRepeat:
      return refused("unsafe-repeat", R"(don't try again when `err["outcome"]` is "unknown")");
    case CallOutcome::OverBudget:
      return refused("over-budget", "every run of the account draws on it, so another script would be refused too");
    case CallOutcome::Unaccepted:
      return refused("unaccepted-label",
                     "once a run has read labelled data, only what accepts the label can be called");
    case CallOutcome::NotData:
      return {.code = "bad-result",
              .message = concat({"the call of ", quote(capability.name), " was made, but ", reason}),
              .hint = "the host must change what it returns",
              .isFatal = true};
    case CallOutcome::Unknown: failed.fate = CallFate::Unknown; return failed;
    default: return failed;
  }
}

Value seal(Heap& heap, uint32_t seq, Value data) {
  auto* sealed = heap.make<Sealed>();
  sealed->seq = seq;
  sealed->data = data;
  return Value::fromHandle(sealed);
}

}  // namespace

void CapabilityCalls::call(Value& slot, std::span<const Value> arguments) {
  machine_.memo.taint();
  if (!hasRoom()) return machine_.scheduler.parkForCallSlot();
  const auto [name, capability, namer, router] = *slot.native();
  Authority& site = *machine_.runningFile().authority;
  Verdict verdict = capability == Fence::kUngranted
                        ? Verdict{.refusal = refusalOfUngranted(name)}
                        : machine_.fence.judge(capability, arguments, site, *namer->authority, machine_.budget);

  Wire sent;
  Seals seals;
  try {
    sent = encodeArguments(machine_.heap, arguments, name, Numbers::Any, &seals);
  } catch (Fault& fault) {
    noteRevealed(seals);  // The fault may lie inside one, and name its keys.
    // The attempt belongs in the ledger even though its arguments can't go there.
    if (verdict.refusal && !fault.endsRun()) refuse(name, {}, verdict.amount, *verdict.refusal);
    const Refusal reason = verdict.refusal.value_or(Refusal{fault.code, fault.message});
    record(name, {}, verdict.amount, &reason);
    fault.fate = CallFate::Refused;
    throw;
  }
  if (verdict.refusal) refuse(name, std::move(sent), verdict.amount, *verdict.refusal, std::move(seals));

  const bool givesSealed = !seals.empty() || machine_.options.capabilities[capability].isSealed;
  const uint32_t seq = record(name, std::move(sent), verdict.amount, nullptr, std::move(seals));
  machine_.fence.reserve(verdict);
  inFlight_.emplace(seq, CallInFlight{std::move(verdict), machine_.fiber, givesSealed, &slot});
  machine_.hasAsked = true;
  machine_.scheduler.parkForCall();
}

void CapabilityCalls::recordUnsent(std::string_view name, Fault& fault) {
  const Refusal reason{fault.code, fault.message};
  record(name, {}, std::nullopt, &reason);
  fault.fate = CallFate::Refused;
}

void CapabilityCalls::answer(uint32_t seq, CallOutcome outcome, const Decoded& data) {
  const auto node = inFlight_.extract(seq);
  if (!node) return;
  const auto& [verdict, fiber, isSealed, slot] = node.mapped();
  machine_.fence.settle(verdict, outcome);
  machine_.heap.charge(data.weight);
  if (outcome == CallOutcome::Returned) {
    *slot = isSealed ? seal(machine_.heap, seq, data.value) : machine_.adopt(data.value);
    return machine_.scheduler.wake(*fiber);
  }
  Fault fault = faultOf(machine_.options.capabilities[verdict.capability], outcome, data.value.string()->view());
  if (!fault.isFatal) return machine_.scheduler.wakeWith(*fiber, std::move(fault));
  machine_.scheduler.blame(*fiber);  // At once, so that no other fiber makes a call first.
  throw std::move(fault);
}

Value CapabilityCalls::reveal(Value value) {
  if (!isSealed(value)) return value;
  return machine_.adopt(decodeData(machine_.heap, encodeOpened(value, "").bytes).value);
}

Wire CapabilityCalls::encodeOpened(Value value, std::string_view what) {
  Seals seals;
  try {
    Wire encoded = encodeData(machine_.heap, value, what, Numbers::Any, &seals);
    noteRevealed(seals);
    return encoded;
  } catch (const Fault&) {
    noteRevealed(seals);
    throw;
  }
}

// The host hears of each once, so the events are no more than the calls.
void CapabilityCalls::noteRevealed(Seals seals) {
  std::erase_if(seals, [&](uint32_t seq) { return !revealed_.insert(seq).second; });
  if (!seals.empty()) machine_.events.emplace_back(RevealEvent{std::move(seals)});
}

void CapabilityCalls::dropCalls() {
  for (const auto& [seq, call] : std::exchange(inFlight_, {}))
    machine_.fence.settle(call.verdict, CallOutcome::Unknown);
}

bool CapabilityCalls::hasRoom() const { return inFlight_.size() < machine_.options.limits.callsInFlight; }

Fiber* CapabilityCalls::callerOf(uint32_t seq) const {
  const auto found = inFlight_.find(seq);
  return found == inFlight_.end() ? nullptr : found->second.fiber;
}

void CapabilityCalls::requireGrantable(std::string_view name) {
  std::optional<Refusal> refusal = machine_.fence.judgeAccess(*machine_.runningFile().authority, name);
  if (!refusal) return;
  refusal->message = concat({"granting ", refusal->message});
  refuse(name, {}, std::nullopt, *refusal);
}

uint32_t CapabilityCalls::record(std::string_view name, Wire arguments, std::optional<double> amount,
                                 const Refusal* refusal, Seals seals) {
  const uint64_t copies =
      machine_.options.isRecorded ? 3 : 1;  // A journal's form of data takes twice the ledger's room.
  const Place place = machine_.here();
  const uint64_t pathBytes = place.script->name() ? place.script->name()->size() / kEntryBytes * kEntryBytes : 0;
  machine_.heap.charge(copies * (kEntryBytes + arguments.weight) + pathBytes +
                       (refusal ? name.size() + refusal->message.size() : 0));
  machine_.events.emplace_back(CallEvent{.seq = ++entryCount_,
                                         .name = name,
                                         .arguments = std::move(arguments.bytes),
                                         .amount = amount,
                                         .file = place.script->name(),
                                         .line = place.script->source().line(place.span.begin),
                                         .refusal = refusal ? std::optional(refusal->message) : std::nullopt,
                                         .seals = std::move(seals)});
  return entryCount_;
}

void CapabilityCalls::refuse(std::string_view name, Wire arguments, std::optional<double> amount,
                             const Refusal& refusal, Seals seals) {
  record(name, std::move(arguments), amount, &refusal, std::move(seals));
  throw Fault{.kind = FaultKind::Fence,
              .code = refusal.code,
              .message = refusal.message,
              .hint = refusal.hint,
              .fate = CallFate::Refused};
}

}  // namespace myxo
