// The builtin functions and types that are about no one kind of value.
#include "base/utf8.h"
#include "myxo/python/builtins/registry.h"
#include "myxo/python/objects/comparison.h"
#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/format_spec.h"
#include "myxo/python/objects/formatting.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/python/objects/sets.h"
#include "myxo/python/objects/text.h"
#include "myxo/vm/output.h"

namespace myxo::python {
namespace {

// The host gets whole lines.
Value print(const Call& call) {
  const auto option = [&](std::string_view name, std::string_view usual) {
    return call.keyword(name).isVoid() ? usual : call.textOf(call.keyword(name));
  };
  TextBuilder text(call.heap);
  call.spend(call.arguments.size());
  for (const Value& each : call.arguments) {
    if (&each != call.arguments.data()) text.append(option("sep", " "));
    writeStr(text, each);
  }
  text.append(option("end", "\n"));
  Machine& machine = call.machine;
  if (machine.outputBytes + text.view().size() > machine.options.limits.output) raiseOutputLimit(machine);
  machine.outputBytes += text.view().size();
  const size_t ended = text.view().rfind('\n') + 1;
  if (ended > 0)
    machine.events.emplace_back(OutputEvent{std::exchange(machine.openLine, {}).append(text.view().substr(0, ended))});
  machine.openLine += text.view().substr(ended);
  return {};
}

template <typename Write>
Value written(const Call& call, Write write) {
  TextBuilder text(call.heap);
  write(text);
  return text.finish();
}

Value format(const Call& call) {
  if (!call.has(1)) return strOf(call.heap, call[0]);
  return written(call, [&](TextBuilder& out) { writeFormatted(out, call[0], call.text(1)); });
}

Value length(const Call& call) {
  if (lengthOf(call[0]) > INT64_MAX) failOverflow();
  return makeInt(call.heap, static_cast<int64_t>(lengthOf(call[0])));
}

Value ordinal(const Call& call) {
  size_t offset = 0;
  if (call.text(0).empty() || call[0].string()->length != 1)
    fail(Error::TypeError, {"ord() expected a character, but string of length ", call[0].string()->length, " found"});
  return smallInt(utf8::decode(call.text(0), offset));
}

Value character(const Call& call) {
  if (intOf(call[0]) < 0 || intOf(call[0]) > 0x10FFFF) fail(Error::ValueError, {"chr() arg not in range(0x110000)"});
  return written(call, [&](TextBuilder& out) { layOutInt(out, intOf(call[0]), {.type = 'c'}); });
}

Value range(const Call& call) {
  const auto whole = [&](Value value) { return makeInt(call.heap, intOf(value)); };
  const Value start = call.has(1) ? whole(call[0]) : smallInt(0);
  const Value stop = whole(call.orElse(1, call[0]));
  const Value step = whole(call.orElse(2, smallInt(1)));
  if (intOf(step) == 0) fail(Error::ValueError, {"range() arg 3 must not be zero"});
  return makeRecord(call.heap, Kind::Range, {start, stop, step});
}

Value dict(const Call& call) {
  const Value made = makeDict(call.heap);
  if (call.has(0)) updateDict(call.heap, *made.mesh(), call[0]);
  if (call.keywords) updateDict(call.heap, *made.mesh(), call.keywords);
  return made;
}

List* itemsGiven(const Call& call) { return call.has(0) ? listOf(call.heap, call[0]) : makeList(call.heap, 0); }

Value isCallable(const Call& call) {
  const Kind kind = kindOf(call[0]);
  return Value::fromBool(kind == Kind::Method || (kind >= Kind::Function && kind != Kind::Module));
}

constexpr std::array kFunctionRows{
    Row{"print", "* ; sep end flush", print},
    Row{"len", "x", length},
    Row{"repr", "x",
        [](const Call& call) { return written(call, [&](TextBuilder& out) { writeRepr(out, call[0]); }); }},
    Row{"ascii", "x", [](const Call& call) -> Value { return asciiOf(call.heap, call[0]); }},
    Row{"format", "x specification?", format},
    Row{"ord", "c", ordinal},
    Row{"chr", "i", character},
    Row{"type", "x", [](const Call& call) { return typeOfValue(call[0]); }},
    Row{"isinstance", "x types",
        [](const Call& call) { return Value::fromBool(isInstance(call.heap, call[0], call[1])); }},
    Row{"reveal", "value", [](const Call& call) { return call.machine.capabilityCalls.reveal(call[0]); }},
    Row{"callable", "x", isCallable},
    Row{"bool", "x?", [](const Call& call) { return Value::fromBool(isTrue(call.orElse(0, {}))); }},
    Row{"str", "object=", [](const Call& call) { return call.has(0) ? strOf(call.heap, call[0]) : call.string(""); }},
    Row{"list", "items? @", [](const Call& call) -> Value { return itemsGiven(call); }},
    Row{"tuple", "items? @",
        [](const Call& call) { return isA(call[0], Kind::Tuple) ? call[0] : asKind(Kind::Tuple, itemsGiven(call)); }},
    Row{"set", "items? @",
        [](const Call& call) -> Value { return call.has(0) ? Set::of(call.heap, call[0]) : Set(call.heap); }},
    Row{"dict", "items? ; ** @", dict},
    Row{"range", "a b? step?", range},
    Row{"Ellipsis", "", [](const Call&) -> Value { fail(Error::TypeError, {"'ellipsis' object is not callable"}); }},
};

// As Myxo's `rescue` has them, for a refusal or a capability's failure.
template <bool kWantsCode>
Value originOf(const Call& call) {
  const Value origin = field(call[0], kOrigin);
  if (origin.isVoid() || origin.as<CaughtFault>()->fault.fate == CallFate::NoCall)
    fail(Error::AttributeError, {"'", typeName(call[0]), "' object has no attribute '", call.callee.name, "'"});
  const Fault& fault = origin.as<CaughtFault>()->fault;
  return call.string(kWantsCode ? fault.code : myxo::nameOf(fault.fate));
}

constexpr std::array kExceptionRows{
    Row{"args", ".", [](const Call& call) { return field(call[0], kArguments); }},
    Row{"code", ".", originOf<true>},
    Row{"outcome", ".", originOf<false>},
};

}  // namespace

constinit const Group kFunctions{"", kFunctionRows};
constinit const Group kExceptionAttributes{"BaseException", kExceptionRows};

}  // namespace myxo::python
