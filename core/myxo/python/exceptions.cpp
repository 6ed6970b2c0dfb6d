#include "myxo/python/exceptions.h"

#include <utility>
#include <vector>

#include "base/spelling.h"
#include "myxo/python/builtins/registry.h"

namespace myxo::python {
namespace {

// For a fault from the parts that Python shares with Myxo.
Error errorFor(const Fault& fault) {
  if (fault.kind == FaultKind::Fence) return Error::PermissionError;
  if (fault.fate != CallFate::NoCall) return Error::RuntimeError;
  if (fault.code == "max-depth" || fault.code == "data-too-deep") return Error::RecursionError;
  return fault.code == "sealed" || fault.code == "argument-type" || fault.code == "argument-count" ? Error::TypeError
                                                                                                   : Error::ValueError;
}

}  // namespace

Value takeException(Machine& machine) {
  Heap& heap = machine.heap;
  const Fault& fault = machine.caught;
  Value exception = fault.value;
  if (!exception.isList()) {
    const Error error = exception.isVoid() ? errorFor(fault) : static_cast<Error>(exception.index());
    const size_t prefix = exception.isVoid() ? 0 : classOf(error).name.size() + 2;
    const Value text = makeString(heap, std::string_view(fault.message).substr(std::min(prefix, fault.message.size())));
    exception = makeException(heap, error, {&text, text.string()->size > 0 ? 1U : 0U});
  }
  if (field(exception, kOrigin).isVoid()) {
    auto* origin = heap.make<CaughtFault>();
    const auto bytes = static_cast<uint32_t>(fault.message.size() + fault.hint.size());
    heap.charge(bytes);
    origin->textBytes = bytes;
    origin->fault = std::move(machine.caught);
    origin->fault.value = {};
    field(exception, kOrigin) = Value::fromHandle(origin);
  }
  machine.caught = {};
  return exception;
}

void reword(Machine& machine, Fault& fault) {
  fault.value = {};
  if (fault.missedIn) {
    std::vector<std::string_view> known;
    std::exchange(fault.missedIn, nullptr)->forEachGlobal([&](std::string_view name, const Global& global) {
      if (!global.value.isAbsent()) known.push_back(name);
    });
    for (const Capability& capability : machine.options.capabilities) known.push_back(capability.name);
    fault.hint = hintForUndefined(fault.missedName, known);
  }
  if (fault.message.find("'sealed'") != std::string::npos) fault.hint = kSealedHint;
  // The shared parts speak Myxo.
  const auto mentions = [&](std::string_view word) { return fault.hint.find(word) != std::string::npos; };
  if (mentions("`attempt")) fault.hint = "handle it with `try` and `except`";
  if (mentions("`report`"))
    fault.hint = "print less, or end the script with the data as its value; the host sets `maxOutput`";
  if (mentions(R"(err["outcome"])")) fault.hint = R"(don't try again when the exception's `outcome` is "unknown")";
}

std::string hintForUndefined(std::string_view name, std::span<const std::string_view> known) {
  if (moduleNamed(name)) return concat({"add `import ", name, "`"});
  NearMiss nearest(name);
  for (const std::string_view each : known) nearest.consider(each);
  for (const std::string_view each : functionNames()) nearest.consider(each);
  if (name == "true" || name == "false" || name == "null") return "write `True`, `False` or `None`";
  return nearest.best().empty() ? "assign it first; the host gives no capability or global of this name"
                                : concat({"did you mean ", quote(nearest.best()), "?"});
}

}  // namespace myxo::python
