#include "myxo/jit/function_emitter.h"

#include <algorithm>
#include <ranges>

#include "myxo/bytecode/compiled_code.h"

namespace myxo::jit {
namespace {

// Of each type. More would only be spilled, and each costs a browser's baseline compiler time in every call.
constexpr size_t kMostLocalsKept = 32;
// An optimizing compiler's time and memory grow with a function's loops times the locals that are live in them.
constexpr size_t kMostLoops = 32;
constexpr size_t kDeepestLoop = 6;
constexpr size_t kMostCarried = 12;

size_t depthOfLoopsIn(const Loop& loop) {
  size_t depth = 0;
  for (const Loop& inner : loop.inner) depth = std::max(depth, 1 + depthOfLoopsIn(inner));
  return depth;
}

}  // namespace

FunctionEmitter::FunctionEmitter(const JitRequest& jitRequest, const JitRequest::Unit& jitUnit,
                                 const LikelyCallees& callees)
    : Body(kParameterCount),
      request(jitRequest),
      unit(jitUnit),
      likelyCallees(callees),
      code_(instructionsIn(unit.code)),
      flow_(code_) {}

// The interpreter takes one instruction at a time, until it comes to an entry. After each the function calls itself,
// since a loop around the whole of it would make every call pay for what the host's compiler hoists out of that loop.
std::optional<std::string> FunctionEmitter::emit(Translate translate, size_t mostBytes) {
  if (flow_.loopCount > kMostLoops || depthOfLoopsIn(flow_.whole) > kDeepestLoop) return std::nullopt;
  translate_ = translate;
  mostBytes_ = mostBytes;
  afterInterpreter_ = beginBlock();
  toInterpreter_ = beginBlock();
  emitLoop(flow_.whole, {});
  end();
  set(outcome_,
      call<I32>(functionOf(Helper::RunInstruction), machine, i32(unit.address) + place_ * i32(sizeof(Instruction))));
  end();
  set(place_, (outcome_ - i32(unit.address)) / i32(sizeof(Instruction)));
  beginIf((place_ < i32(code_.size())) & (nestingLeft != i32(0)));
  leaveWith(call<I32>(functionOf(unit.prototype), machine, frame, registers, place_, nestingLeft - i32(1)));
  end();
  const I32 isHandover = outcome_ <= i32(static_cast<size_t>(Handover::Declined));
  leaveWith(select(isHandover, outcome_, i32(static_cast<size_t>(Handover::Moved))));
  return size() <= mostBytes ? std::optional(finish()) : std::nullopt;
}

// Each part's code follows the end of a block of its own, so a forward jump is a branch out of that block.
void FunctionEmitter::openParts(OpenLoop& open) {
  const Loop& loop = *open.loop;
  auto inner = loop.inner.begin();
  for (uint32_t word = loop.begin; word < loop.end; ++word) {
    if (inner != loop.inner.end() && inner->begin == word) {
      open.parts[word].inner = &*inner;
      word = inner++->end - 1;
    } else if (flow_.isEntry[word]) {
      open.parts[word] = {};
    }
  }
  for (auto& [word, part] : open.parts | std::views::reverse) part.label = beginBlock();

  // What stands before the top level's first loop may be a great deal of data.
  const uint32_t first = isRunOnce(loop) && !loop.inner.empty() ? loop.inner.front().begin : loop.begin;
  std::vector<Label> labels;
  for (uint32_t word = first; word < loop.end; ++word)
    labels.push_back(flow_.isEntry[word] ? open.partWith(word).label : toInterpreter_);
  branchIf(labels.front(), place_ == i32(first));
  branchBy(place_ - i32(first), labels, toInterpreter_);
}

void FunctionEmitter::emitLoop(const Loop& loop, Label start) {
  if (size() > mostBytes_) return;
  openParts(loops_.emplace_back(&loop, start));
  const auto parts = loops_.back().parts;
  for (auto part = parts.begin(); part != parts.end();) {
    const auto& [first, contents] = *part++;
    if (contents.inner) set(place_, i32(first));
    end();
    cached_.clear();
    word_ = first;
    if (contents.inner) {
      emitInnerLoop(*contents.inner);
    } else if (isRunOnce(loop)) {
      set(place_, i32(first));
      branch(toInterpreter_);
    } else {
      emitInstructions(part == parts.end() ? loop.end : part->first);
    }
  }
  loops_.pop_back();
}

// Every way into a loop passes here, even one to its middle.
void FunctionEmitter::emitInnerLoop(const Loop& loop) {
  const auto outer = carried_;
  for (const uint32_t reg : carriedNumbersIn(code_, loop)) {
    const size_t taken = carried_.size();
    if (carried_.contains(reg) || taken == kMostCarried) continue;
    if (taken == carriers_.size()) carriers_.push_back(newLocal<WasmType::F64>());
    carried_.emplace(reg, carriers_[taken]);
    set(carriers_[taken], storedNumber(reg));
  }
  emitLoop(loop, beginLoop());
  end();
  carried_ = outer;
}

void FunctionEmitter::emitInstructions(uint32_t end) {
  for (; word_ < end && size() <= mostBytes_; word_ += sizeOf(code_[word_].op())) {
    if (std::ranges::any_of(pools_, [](const Pool& pool) { return pool.used > kMostLocalsKept; })) cached_.clear();
    if (cached_.empty()) {
      for (Pool& pool : pools_) pool.used = 0;
    }
    pools_.back().used = 0;  // No register is kept as an I32.
    written_.clear();
    set(place_, i32(word_));
    if (!translate_(*this, code_[word_])) interpret();
  }
}

void FunctionEmitter::interpret() {
  set(outcome_, call<I32>(functionOf(helperFor(code_[word_].op())), machine, i32(address())));
  reloadRegisters();
  if (jumps(code_[word_])) jumpIf(outcome_ == i32(addressOfWord(targetOf(code_[word_], word_))));
  branchIf(afterInterpreter_, outcome_ != i32(nextAddress()));
}

void FunctionEmitter::reloadRegisters() {
  cached_.clear();
  for (const auto& [reg, local] : carried_) set(local, storedNumber(reg));
}

void FunctionEmitter::guard(const I32& condition) { branchIf(miss_.value_or(toInterpreter_), !condition); }

void FunctionEmitter::orInterpret(const Action& common) {
  const Label done = beginBlock();
  miss_ = beginBlock();
  common();
  branch(done);
  end();
  miss_.reset();
  interpret();
  end();
}

// What a branch has loaded or written is not in any local on the path that skips it.
void FunctionEmitter::inBranch(const Action& action) {
  auto before = cached_;
  action();
  cached_ = std::move(before);
  for (const uint32_t reg : written_) cached_.erase(reg);
}

void FunctionEmitter::when(const I32& condition, const Action& then) {
  beginIf(condition);
  inBranch(then);
  end();
}

void FunctionEmitter::either(const I32& condition, const Action& then, const Action& otherwise) {
  const Label done = beginBlock();
  when(condition, [&] { then(), branch(done); });
  inBranch(otherwise);
  end();
}

const FunctionEmitter::OpenLoop& FunctionEmitter::innermostWith(uint32_t word) const {
  return *std::ranges::find_if(loops_ | std::views::reverse,
                               [&](const OpenLoop& open) { return word >= open.loop->begin && word < open.loop->end; });
}

void FunctionEmitter::jumpTo(uint32_t target) {
  const OpenLoop& open = innermostWith(target);
  set(place_, i32(target));
  branch(target <= word_ ? open.start : open.partWith(target).label);
}

void FunctionEmitter::jumpIf(const I32& condition) {
  const uint32_t target = targetOf(code_[word_], word_);
  const OpenLoop::Part& part = innermostWith(target).partWith(target);
  if (target > word_ && !part.inner) return branchIf(part.label, condition);
  when(condition, [&] { jumpTo(target); });
}

I64 FunctionEmitter::bits(uint32_t reg) {
  Cached& known = cached_[reg];
  if (known.constant) return constant(*known.constant);
  if (!known.bits && (known.number || carried_.contains(reg))) known.bits = bitsOf(number(reg));
  if (!known.bits) known.bits = let(load64(registers, reg * sizeof(Value)));
  return *known.bits;
}

F64 FunctionEmitter::number(uint32_t reg) {
  Cached& known = cached_[reg];
  if (known.constant)
    return known.constant->number() == known.constant->number() ? f64(known.constant->number()) : fromBits(bits(reg));
  if (!known.number && known.bits) known.number = fromBits(*known.bits);
  if (!known.number) known.number = let(carried_.contains(reg) ? F64(carried_.at(reg)) : storedNumber(reg));
  return *known.number;
}

std::optional<Value> FunctionEmitter::constantIn(uint32_t reg) { return cached_[reg].constant; }

FunctionEmitter::Cached& FunctionEmitter::overwrite(uint32_t reg) {
  written_.push_back(reg);
  return cached_[reg] = {};
}

void FunctionEmitter::carry(uint32_t reg) {
  if (carried_.contains(reg)) set(carried_.at(reg), number(reg));
}

void FunctionEmitter::write(uint32_t reg, const I64& value) {
  store(registers, reg * sizeof(Value), overwrite(reg).bits.emplace(let(value)));
  carry(reg);
}

void FunctionEmitter::write(uint32_t reg, const F64& value) {
  store(registers, reg * sizeof(Value), overwrite(reg).number.emplace(let(value)));
  noteNumber(reg);
  carry(reg);
}

void FunctionEmitter::write(uint32_t reg, Value value) {
  store(registers, reg * sizeof(Value), constant(value));
  overwrite(reg) = {.constant = value, .isNumber = value.isNumber()};
  carry(reg);
}

void FunctionEmitter::move(uint32_t to, uint32_t from) {
  if ((cached_[from].number || carried_.contains(from)) && !cached_[from].bits) {
    store(registers, to * sizeof(Value), number(from));
  } else {
    store(registers, to * sizeof(Value), bits(from));
  }
  const Cached source = cached_[from];
  overwrite(to) = source;
  carry(to);
}

}  // namespace myxo::jit
