// The module `asyncio`. A task is a fiber, and closes a channel when it ends. No exception leaves its fiber.
#include "myxo/python/builtins/row.h"

namespace myxo::python {
namespace {

Value spawnFiber(const Call& call) {
  return Value::fromHandle(&call.machine.scheduler.spawn(*call[0].closure(), call.arguments));
}

Value cancelOthers(const Call& call) {
  call.machine.scheduler.interruptOthers(faultOf(Error::CancelledError, {}));
  return {};
}

constexpr std::array kFiberRows{
    Row{"_spawn", "function", spawnFiber},
    Row{"_is_main", "",
        [](const Call& call) { return Value::fromBool(call.machine.fiber == call.machine.scheduler.main()); }},
    Row{"_let_others_run", "", [](const Call& call) { return call.machine.scheduler.yield(), Value(); }},
    Row{"_cancel_others", "", cancelOthers},
    // Awaiting it calls the function.
    Row{"_task", "function", [](const Call& call) { return makeRecord(call.heap, Kind::Task, {call[0]}); }},
    Row{"_is_unawaitable", "x", [](const Call& call) { return Value::fromBool(isUnawaitable(call[0])); }},
    Row{"_is_capability", "x", [](const Call& call) { return Value::fromBool(isCapability(call[0])); }},
    inPython("_defer", R"(
def _defer(start, function, /, *arguments, **named):
    return start(function, arguments, named) if _is_capability(function) else function(*arguments, **named))"),
    // Only a fiber can wait on a channel, and the main script can wait only for a fiber.
    inPython("_wait", R"(
def _wait(channel, ms=1e999):
    if _is_main(): myxo_await(_spawn(lambda: _wait(channel, ms)))
    elif ms > 0: myxo_select([channel], ms)
    else: _let_others_run())"),
};

constexpr std::array kAsyncioRows{
    inPython("gather", R"(
def gather(*works, return_exceptions=False):
    results, failures, left, done = [None] * len(works), [], len(works), myxo_channel()
    def start(place, work):
        def body():
            nonlocal left
            try: results[place] = await work
            except BaseException as error:
                if return_exceptions: results[place] = error
                else: failures.append(error)
            left -= 1
            if failures or not left: myxo_close(done)
        _spawn(body)
    def wait():
        if left and not failures: _wait(done)
        if failures: raise failures[0]
        return results
    for work in works:
        if _is_unawaitable(work): await work
    for place in range(left): start(place, works[place])
    return _task(wait))"),
    inPython("create_task", R"(
def create_task(work, *, name=None):
    whole = gather(work)
    return _task(lambda: (await whole)[0]))"),
    inPython("sleep", R"(
async def sleep(delay, result=None):
    _wait(myxo_channel(), delay * 1000.0)
    return result)"),
    inPython("run", R"(
def run(work):
    if not _is_main(): raise RuntimeError("asyncio.run() cannot be called from a running event loop")
    async def main():
        try: return await work
        finally:
            _let_others_run()
            _cancel_others()
    return await create_task(main()))"),
};

}  // namespace

constinit const Group kFiberIntrinsics{"", kFiberRows};
constinit const Group kAsyncioModule{"asyncio", kAsyncioRows};

}  // namespace myxo::python
