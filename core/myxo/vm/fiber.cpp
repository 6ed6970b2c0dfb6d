#include "myxo/vm/fiber.h"

#include <algorithm>

#include "myxo/bytecode/builtin.h"
#include "myxo/vm/channels.h"
#include "myxo/vm/instance.h"

namespace myxo {
namespace {

// Charges for a larger copy of `items`, and swaps it in. Returns the old one, for pointers into it to be moved.
template <typename Item>
std::vector<Item> enlarge(Heap& heap, std::vector<Item>& items, size_t wanted, uint64_t bytesEach) {
  const size_t size = std::max(wanted, items.size() + items.size() / 2);
  heap.charge((size - items.size()) * bytesEach);
  std::vector<Item> larger(size);
  std::ranges::copy(items, larger.begin());
  items.swap(larger);
  return larger;
}

}  // namespace

bool Frame::isShown() const { return function() && !function()->prototype->isHidden; }

const Site& Frame::site() const {
  return function()->prototype->sites[std::max<ptrdiff_t>(pc - function()->code, 1) - 1];
}

Place Frame::place() const { return {function()->instance->script, site().span}; }

const Frame* Fiber::scriptFrame() const {
  for (uint32_t i = depth(); i-- > 0;) {
    if (frames[i].isShown() || (i == 0 && frames[i].function())) return &frames[i];
  }
  return nullptr;
}

void Fiber::reserve(Heap& heap, size_t registerCount, uint32_t maxDepth) {
  const uint32_t inUse = depth();
  if (registerCount > stack.size()) {
    const std::vector<Value> old = enlarge(heap, stack, registerCount, sizeof(Value));
    for (uint32_t i = 0; i < inUse; ++i) frames[i].registers = stack.data() + (frames[i].registers - old.data());
    stackEnd = stack.data() + stack.size();
  }
  if (inUse == frames.size()) {
    enlarge(heap, frames, inUse + 1, Frame::kBytes);
    if (top) top = &frames[inUse - 1];
    lastAllowed = &frames[std::min<size_t>(frames.size() - 1, maxDepth)];
  }
}

void Fiber::trace(Tracer& tracer) {
  if (fault) tracer.mark(fault->value);
  tracer.mark(payload);
  for (const Waiter& waiter : waits) tracer.mark(waiter.channel);
  if (!top) return tracer.mark(stack);
  Value* const end = top->registers + (top->function() ? top->site().registersInUse : kSteppedRegisterCount);
  tracer.mark({stack.data(), end});
  // A new frame doesn't clear its registers, so what lies beyond the top must never outlive what it points to.
  std::fill(end, stackEnd, Value());
}

void Fiber::releaseStack(Heap& heap) {
  heap.refund(uint64_t{stack.size()} * sizeof(Value) + uint64_t{frames.size()} * Frame::kBytes);
  stack = std::vector<Value>();
  frames = std::vector<Frame>();
  top = nullptr;
}

}  // namespace myxo
