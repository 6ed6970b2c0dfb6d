#include "myxo/vm/channels.h"

#include <utility>

#include "base/text.h"
#include "myxo/object/lists.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

uint32_t bufferedIn(const Channel& channel) { return channel.buffer ? channel.buffer->size : 0; }

void addToBuffer(Heap& heap, Channel& channel, Value item) {
  if (!channel.buffer) channel.buffer = makeList(heap, 0);
  push(heap, *channel.buffer, item);
}

// Tells the fiber that has waited longest that its operation is done.
void completeFirst(Machine& machine, const Channel& channel, Value payload) {
  Fiber& fiber = *channel.firstWaiter->fiber;
  fiber.signal = Fiber::Signal::Completed;
  fiber.payload = payload;
  fiber.payloadIndex = static_cast<uint32_t>(channel.firstWaiter - fiber.waits.data());
  machine.scheduler.wake(fiber);
}

}  // namespace

Channel& asChannel(Value value, std::string_view verb) {
  if (typeOf(value) == Type::Channel) return *value.as<Channel>();
  raise("operand-type", concat({verb, " needs a channel, but got ", describe(value)}), "make one with `channel()`");
}

bool give(Machine& machine, Value item, Value channel) {
  Fiber& fiber = machine.scheduler.requireFiber("`give`");
  if (fiber.takeSignal() == Fiber::Signal::Completed) return true;
  Channel& target = asChannel(channel, "`give`");
  if (target.isClosed)
    raise("closed-channel", "this channel is closed, so nothing can be given to it",
          "`close` a channel after its last `give`");
  if (target.firstWaiter && bufferedIn(target) == 0) {
    completeFirst(machine, target, item);
  } else if (bufferedIn(target) < target.capacity) {
    addToBuffer(machine.heap, target, item);
  } else {
    fiber.payload = item;
    waitOn(machine, {&channel, 1}, Fiber::State::Giving);
    return false;
  }
  return true;
}

bool isReady(const Channel& channel) { return bufferedIn(channel) > 0 || channel.isClosed; }

Value takeReady(Machine& machine, Channel& channel) {
  if (bufferedIn(channel) == 0) return {};
  if (channel.firstWaiter) {
    addToBuffer(machine.heap, channel, channel.firstWaiter->fiber->payload);
    completeFirst(machine, channel, {});
  }
  return removeAt(machine.heap, *channel.buffer, 0);
}

Taken take(Machine& machine, Value channel, Value& item) {
  Fiber& fiber = machine.scheduler.requireFiber("taking from a channel");
  if (fiber.takeSignal() == Fiber::Signal::Completed) {
    item = std::exchange(fiber.payload, {});
    return Taken::Item;
  }
  Channel& source = asChannel(channel, "`take`");
  if (!isReady(source)) {
    waitOn(machine, {&channel, 1}, Fiber::State::Taking);
    return Taken::Parked;
  }
  const bool isDrained = bufferedIn(source) == 0;
  item = takeReady(machine, source);
  return isDrained ? Taken::Closed : Taken::Item;
}

// Whoever was waiting tries again, and finds it closed.
void close(Machine& machine, Channel& channel) {
  channel.isClosed = true;
  while (channel.firstWaiter) machine.scheduler.wake(*channel.firstWaiter->fiber);
}

void waitOn(Machine& machine, std::span<const Value> channels, Fiber::State reason) {
  Fiber& fiber = *machine.fiber;
  machine.heap.charge(uint64_t{Waiter::kBytes} * channels.size());
  fiber.waits.resize(channels.size());
  for (size_t i = 0; i < channels.size(); ++i) {
    Channel& channel = *channels[i].as<Channel>();
    Waiter& waiter = fiber.waits[i] = {&fiber, &channel, channel.lastWaiter, nullptr};
    (channel.lastWaiter ? channel.lastWaiter->next : channel.firstWaiter) = &waiter;
    channel.lastWaiter = &waiter;
  }
  machine.scheduler.park(reason);
}

void stopWaiting(Heap& heap, Fiber& fiber) {
  if (fiber.waits.empty()) return;
  for (const auto& [owner, channel, previous, next] : fiber.waits) {
    (previous ? previous->next : channel->firstWaiter) = next;
    (next ? next->previous : channel->lastWaiter) = previous;
  }
  heap.refund(uint64_t{Waiter::kBytes} * fiber.waits.size());
  if (fiber.waits.size() > 1) fiber.waits = std::vector<Waiter>();
  fiber.waits.clear();
}

}  // namespace myxo
