// The builtins for fibers and channels.
#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/object/lists.h"
#include "myxo/vm/channels.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

// A timeout that fires early moves the clock on, and a much larger one would cost the clock its precision.
constexpr double kLongestTimeoutMs = 0x1p31;

Value makeChannel(Machine& machine, Arguments arguments) {
  const double capacity = arguments.empty() ? kUnbounded : arguments[0].number();
  if (!(capacity >= 1) || capacity != std::floor(capacity)) {
    raise("argument-range",
          concat({"a channel's capacity must be a whole number of 1 or more, but this is ", capacity}),
          "write `channel(4)`, or `channel()` for no limit");
  }
  auto* channel = machine.heap.make<Channel>();
  channel->capacity = capacity;
  return Value::fromHandle(channel);
}

Value closeChannel(Machine& machine, Arguments arguments) {
  close(machine, *arguments[0].as<Channel>());
  return {};
}

// Serves `await` and `drain`, which has no argument.
Next runFibers(Machine& machine, Value* r) {
  enum : uint8_t { kAwaited, kHasRun };
  Fiber* const awaited = r[kAwaited].isAbsent() ? nullptr : r[kAwaited].as<Fiber>();
  if (r[kHasRun].isAbsent()) {
    r[kHasRun] = Value::fromBool(true);
    machine.scheduler.runFibers(awaited);
    return Next::Again;
  }
  if (!awaited) machine.scheduler.raiseUnseen();
  r[kCallee] = awaited ? machine.scheduler.resultOf(*awaited) : Value();
  return Next::Done;
}

Next select(Machine& machine, Value* r) {
  enum : uint8_t { kChannels, kTimeoutMs, kStartedMs, kItem };
  const auto finish = [&](Value result) {
    r[kCallee] = result;
    return Next::Done;
  };
  const auto chosen = [&](uint32_t index, Value item) {
    r[kItem] = item;
    return finish(makeList(machine.heap, std::array{Value::fromCount(index), item}));
  };

  Fiber& fiber = machine.scheduler.requireFiber("`select`");
  const Fiber::Signal signal = fiber.takeSignal();
  if (signal == Fiber::Signal::Completed) return chosen(fiber.payloadIndex, std::exchange(fiber.payload, {}));
  if (signal == Fiber::Signal::TimedOut) return finish({});

  const double timeoutMs = r[kTimeoutMs].isNumber() ? r[kTimeoutMs].number() : kUnbounded;
  if (!(timeoutMs >= 0)) {
    raise("argument-range", concat({"the timeout of `select` must be 0 or more, but this is ", timeoutMs}),
          "it is in milliseconds");
  }
  const std::span<const Value> channels = r[kChannels].list()->view();
  machine.budget.spend(channels.size());
  for (const Value channel : channels) asChannel(channel, "each item for `select`");
  for (uint32_t i = 0; i < channels.size(); ++i) {
    if (Channel& channel = *channels[i].as<Channel>(); isReady(channel)) return chosen(i, takeReady(machine, channel));
  }

  if (timeoutMs == 0) return finish({});
  if (timeoutMs != kUnbounded && r[kStartedMs].isAbsent()) {
    machine.scheduler.readClock(r[kStartedMs]);
    return Next::Again;
  }
  waitOn(machine, channels, Fiber::State::Taking);
  if (timeoutMs != kUnbounded)
    machine.scheduler.setTimer(fiber, r[kStartedMs].number() + std::min(timeoutMs, kLongestTimeoutMs));
  return Next::Again;
}

constexpr std::array kFiberRows{
    Builtin{.name = "channel",
            .parameters = {{"capacity", kNumber, Presence::Optional}},
            .summary = "A new channel. With a capacity, `give` waits while it is full.",
            .example = "channel(2)",
            .exampleResult = "<channel cap 2>",
            .call = makeChannel},
    Builtin{.name = "close",
            .parameters = {{"channel", kChannel}},
            .summary = "Ends giving. What it holds can still be taken; after that, `take` gives `void`.",
            .example = "close(channel())",
            .exampleResult = "void",
            .call = closeChannel,
            .hasEffects = true},
    Builtin{.name = "select",
            .parameters = {{"channels", kList}, {"timeout_ms", kNumber | only(Type::Void), Presence::Optional}},
            .summary = "In a fiber: `[index, value]` from the first channel that is ready, or `void` on timeout.",
            .example = "await(spawn select([channel()], 10))",
            .exampleResult = "void",
            .step = select,
            .hasEffects = true},
    Builtin{.name = "await",
            .parameters = {{"fiber", only(Type::Fiber)}},
            .summary = "Runs the fibers, and gives this one's result or raises its error.",
            .example = "await(spawn abs(-2))",
            .exampleResult = "2",
            .step = runFibers,
            .hasEffects = true},
    Builtin{.name = "drain",
            .summary = "Runs every fiber to its end. Raises an error that no `await` has, or a deadlock.",
            .example = "drain()",
            .exampleResult = "void",
            .step = runFibers,
            .hasEffects = true},
};

}  // namespace

constinit const BuiltinGroup kFiberBuiltins{"Fibers and channels", kFiberRows};

}  // namespace myxo
