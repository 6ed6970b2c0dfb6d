// channels.h: the queues that fibers talk through. Each value is delivered exactly once, first in, first out.
//
// An operation that has to wait parks its fiber and is repeated when the fiber wakes; `Fiber::signal` then says
// whether another fiber has completed it meanwhile.
#pragma once

#include <cstdint>
#include <span>

#include "myxo/vm/fiber.h"

namespace myxo {

struct Machine;

// Takers wait only while `buffer` is empty, and givers only while it is full, so one queue serves both.
struct Channel : Object {
  static constexpr ObjectKind kKind = ObjectKind::Channel;
  static constexpr uint32_t kBytes = 40;

  List* buffer = nullptr;  // Made when first needed.
  double capacity = 0;
  Waiter* firstWaiter = nullptr;
  Waiter* lastWaiter = nullptr;
  bool isClosed = false;
};

// Raises an error that says what `verb` needs, unless the value is a channel.
Channel& asChannel(Value value, std::string_view verb);

enum class Taken : uint8_t { Item, Closed, Parked };

// False if it parked.
bool give(Machine& machine, Value item, Value channel);
// `item` is void unless one was taken.
Taken take(Machine& machine, Value channel, Value& item);
void close(Machine& machine, Channel& channel);

// The parts of `take`, which `select` uses on several channels at once.
bool isReady(const Channel& channel);
Value takeReady(Machine& machine, Channel& channel);
void waitOn(Machine& machine, std::span<const Value> channels, Fiber::State reason);
void stopWaiting(Heap& heap, Fiber& fiber);

}  // namespace myxo
