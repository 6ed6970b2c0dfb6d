#include "myxo/object/heap.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "myxo/object/fault.h"

namespace myxo {
namespace {

constexpr uint64_t kSmallestCollected = 256 << 10;

// A recycled block would hide a use after free from the sanitizer.
#ifdef MYXO_SANITIZE
constexpr bool kRecycles = false;
#else
constexpr bool kRecycles = true;
#endif

[[noreturn]] void raiseMemoryLimit(std::string_view what, uint64_t limit) {
  raise(FaultKind::Limit, "max-memory", concat({what, " would take more than ", limit, " bytes of memory"}),
        "keep less data at once; the ledger counts too. The host sets `maxMemory`");
}

}  // namespace

Heap::Heap(Roots& roots, Budget& budget, uint64_t limit, bool collectsAlways)
    : nextCollection_(collectsAlways ? 0 : std::min(limit, kSmallestCollected)),
      roots_(roots),
      budget_(budget),
      limit_(limit),
      collectsAlways_(collectsAlways) {}

Heap::~Heap() {
  while (objects_) destroy(std::exchange(objects_, objects_->next));
  freeRecycled();
}

void Heap::refund(uint64_t bytes) {
  peak_ = peak();
  used_ -= bytes;
}

bool Heap::chargeIfSpare(uint64_t bytes) {
  if (used_ + bytes > limit_ / 2) return false;
  used_ += bytes;
  return true;
}

void* Heap::obtainNew(uint64_t bytes, uint64_t bytesCharged, uint64_t bytesToFill) {
  try {
    if (bytes > kLargestBlock) raiseMemoryLimit("one value", kLargestBlock);
    budget_.spendOnBytes(bytesToFill);
    return ::operator new(std::max<size_t>(grainsIn(bytes), 1) * kGrain);
  } catch (...) {
    refund(bytesCharged);  // A session goes on after a limit.
    throw;
  }
}

void Heap::recycle(void* block, size_t bytes) {
  if (!kRecycles || bytes > kLargestRecycled) {
    ::operator delete(block);
  } else if (block) {
    FreeBlock*& first = recycled_[grainsIn(bytes)];
    first = new (block) FreeBlock{first};
  }
}

void Heap::freeRecycled() {
  for (FreeBlock*& first : recycled_) {
    while (first) ::operator delete(std::exchange(first, first->next));
  }
}

void Heap::raiseLimit() const { raiseMemoryLimit("the run", limit_); }

void Heap::notePeakElsewhere(uint64_t bytes) { peak_ = std::max(peak_, std::min(limit_, used_ + bytes)); }

void Heap::collectForRoom() {
  budget_.spendOnBytes(used_ / 2);
  roots_.shed();
  collect();
}

void Heap::makeRoom(uint64_t bytes) {
  if (bytes > limit_) raiseLimit();
  // Near the limit, collections come ever closer together. They cost steps there, so they can't stall the host.
  if (used_ + bytes > limit_) budget_.spendOnBytes(used_ / 2);
  collect();
  if (used_ + bytes > limit_ - limit_ / 4) {
    roots_.shed();
    if (used_ + bytes > limit_) collect();
  }
  if (used_ + bytes > limit_) raiseLimit();
  if (!collectsAlways_) nextCollection_ = std::min(limit_, std::max(kSmallestCollected, 2 * used_ + bytes));
}

}  // namespace myxo
