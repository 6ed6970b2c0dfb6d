#include "myxo/vm/memo.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace myxo {
namespace {

constexpr uint64_t kLargestTable = 32 << 20;
constexpr uint32_t kLongestProbe = 32;

// Longer strings are told apart by identity, since no step pays for reading them here.
size_t longestCompared(Memo::Call call) { return 8192 / call.size(); }

// Credit is in steps: a lookup costs about this many, and a hit earns what the call took.
constexpr int32_t kLookupCost = 2;
constexpr uint32_t kLargestSaving = 4096;
constexpr int32_t kMostCredit = 1 << 20;
// Each setback doubles the next trial and quadruples the rest before it. So the waste dwindles, yet an agent whose
// calls begin to repeat is noticed in the end.
constexpr int32_t kFirstTrial = 2048;
constexpr uint32_t kFirstRest = 16384;
constexpr uint8_t kMostSetbacks = 8;

void adjustCredit(Function& function, int32_t earned) {
  function.memoCredit = std::min(function.memoCredit + earned - kLookupCost, kMostCredit);
  if (function.memoCredit > -(kFirstTrial << function.memoSetbacks)) return;
  function.memoCredit = 0;
  function.callsUntilMemo = kFirstRest << (2 * function.memoSetbacks);
  if (function.memoSetbacks < kMostSetbacks) ++function.memoSetbacks;
}

// No address goes into it: which calls collide must not depend on the platform.
uint32_t hashOf(Memo::Call call) {
  uint64_t state = mixHash(1, call.front().closure()->serial);
  for (const Value argument : call.subspan(1)) {
    uint64_t word = argument.bits();
    if (argument.isString()) {
      const String& string = *argument.string();
      word = string.size <= longestCompared(call) ? string.hash() : string.size;
    }
    state = mixHash(state, word);
  }
  return finishHash(state);
}

// The callees are compared first, and equal callees have records of one size.
bool matches(Memo::Call call, const Value* record) {
  return std::equal(call.begin(), call.end(), record, [&](Value a, Value b) {
    if (a.is(b)) return true;
    return a.isString() && b.isString() && a.string()->size <= longestCompared(call) &&
           a.string()->view() == b.string()->view();
  });
}

}  // namespace

void Memo::invalidate() {
  taint();
  clear();
}

void Memo::clear() {
  if (chargedBytes_ == 0) return;
  heap_.refund(std::exchange(chargedBytes_, 0));
  slots_ = std::vector<Slot>();
  records_ = std::vector<Value>();
  recordRoom_ = 0;
  count_ = 0;
}

bool Memo::suits(Function& function, Call call) {
  // The sign of a NaN depends on the processor, so a NaN is no key.
  const auto isKey = [](Value value) {
    return value.isPrimitive() && !(value.isNumber() && std::isnan(value.number()));
  };
  if (std::ranges::all_of(call.subspan(1), isKey)) return true;
  adjustCredit(function, 0);
  return false;
}

// The call's slot, or the free one where it would go, or null.
Memo::Slot* Memo::probe(uint32_t hash, Call call) {
  for (uint32_t i = 0; i < kLongestProbe && !slots_.empty(); ++i) {
    Slot& slot = slots_[(hash + i) & (slots_.size() - 1)];
    if (slot.record == 0) return &slot;
    if (slot.hash == hash && matches(call, &records_[slot.record - 1])) return &slot;
  }
  return nullptr;
}

Value Memo::recall(Function& function, Call call) {
  const Slot* slot = probe(hashOf(call), call);
  if (!slot || slot->record == 0) return Value::absent();
  const Value* const outcome = &records_[slot->record - 1 + call.size()];
  ++function.memoHits;
  stepsSaved_ += outcome[1].index();
  adjustCredit(function, static_cast<int32_t>(outcome[1].index()));
  return outcome[0];
}

void Memo::beginWatch(Frame& frame) {
  frame.exit = std::exchange(isTainted_, false) ? Exit::MemoizeInImpureCaller : Exit::Memoize;
  frame.memoClock = clock();
}

void Memo::endWatch(const Frame& frame, Value result) {
  Function& function = *frame.function();
  adjustCredit(function, 0);
  if (!isTainted_ && result.isPrimitive()) {
    const Call call(&frame.callee(), function.prototype->parameterCount + size_t{1});
    store(call, result, std::min(clock() - frame.memoClock, kLargestSaving) + 1);
  }
  abandonWatch(frame);
}

void Memo::abandonWatch(const Frame& frame) { taintIf(frame.exit == Exit::MemoizeInImpureCaller); }

bool Memo::makeRoom(size_t recordSize) {
  const size_t slotCount =
      2 * (size_t{count_} + 1) > slots_.size() ? std::max<size_t>(16, 2 * slots_.size()) : slots_.size();
  const size_t wanted = records_.size() + recordSize;
  const size_t room = wanted > recordRoom_ ? std::max<size_t>(64, 2 * wanted) : recordRoom_;
  const uint64_t bytes = uint64_t{slotCount} * sizeof(Slot) + uint64_t{room} * sizeof(Value);
  if (bytes == chargedBytes_) return true;
  if (bytes > kLargestTable || !heap_.chargeIfSpare(bytes - chargedBytes_)) return false;
  chargedBytes_ = bytes;
  records_.reserve(recordRoom_ = room);
  if (slotCount == slots_.size()) return true;
  for (const Slot& old : std::exchange(slots_, std::vector<Slot>(slotCount))) {
    if (old.record == 0) continue;
    size_t place = old.hash;
    while (slots_[place & (slotCount - 1)].record != 0) ++place;
    slots_[place & (slotCount - 1)] = old;
  }
  return true;
}

void Memo::store(Call call, Value result, uint32_t cost) {
  if (!makeRoom(call.size() + 2)) return clear();
  const uint32_t hash = hashOf(call);
  Slot* slot = probe(hash, call);
  if (!slot || slot->record != 0) return;
  *slot = {hash, static_cast<uint32_t>(records_.size() + 1)};
  ++count_;
  for (const Value value : call) records_.push_back(value);
  records_.push_back(result);
  records_.push_back(Value::fromIndex(cost));
}

uint32_t Memo::countPromoted(const Instance& file) const {
  heap_.budget().spend(count_);
  std::set<uint64_t> agents;
  forEachCallee([&](Value callee) {
    const Instance* owner = callee.closure()->function->instance;
    if (owner == &file || owner->outer == &file) agents.insert(callee.bits());
  });
  return static_cast<uint32_t>(agents.size());
}

}  // namespace myxo
