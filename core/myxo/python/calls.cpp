#include "myxo/python/calls.h"

#include <algorithm>
#include <vector>

#include "myxo/python/generators.h"
#include "myxo/python/objects/data.h"
#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/vm/calls.h"

namespace myxo::python {
namespace {

using Passing = Formal::Passing;

[[noreturn]] void failCalling(std::string_view name, std::initializer_list<Piece> problem) {
  Fault fault = faultOf(Error::TypeError, {name, "() ", concat(problem)});
  fault.code = "argument-count";
  throw std::move(fault);
}

// Puts each keyword at the place of its name. `unplaced` gets the others.
template <typename Visitor>
void placeKeywords(Heap& heap, std::string_view callee, const Mesh& keywords, std::span<const std::string_view> names,
                   std::vector<Value>& values, Visitor unplaced) {
  heap.budget().spend(keywords.size * (1 + uint64_t{names.size()} / 8));
  forEachEntry(keywords, [&](const String& key, Value value) {
    const size_t place = key.size == 0 ? names.size() : std::ranges::find(names, key.view()) - names.begin();
    if (place == names.size()) return unplaced(key, value);
    if (place >= values.size()) values.resize(place + 1, Value::absent());
    if (!values[place].isAbsent()) failCalling(callee, {"got multiple values for argument '", key.view(), "'"});
    values[place] = value;
  });
}

[[noreturn]] void failUnknownKeyword(std::string_view callee, const String& key) {
  failCalling(callee, {"got an unexpected keyword argument '", abbreviate(key.view()), "'"});
}

std::vector<Value> bindArguments(Heap& heap, const Prototype& prototype, std::span<const Value> arguments,
                                 const Mesh* keywords) {
  const std::vector<Formal>& formals = prototype.formals;
  const auto positions = static_cast<size_t>(
      std::ranges::count_if(formals, [](const Formal& each) { return each.passing <= Passing::Either; }));
  const auto rest = std::ranges::find(formals, Passing::Rest, &Formal::passing);
  if (arguments.size() > positions && rest == formals.end())
    failCalling(prototype.name, {"takes ", countOf(positions, "positional argument"), " but ", arguments.size(),
                                 arguments.size() == 1 ? " was given" : " were given"});

  std::vector<Value> values(formals.size(), Value::absent());
  const size_t placed = std::min(positions, arguments.size());
  std::ranges::copy(arguments.first(placed), values.begin());
  if (rest != formals.end()) values[rest - formals.begin()] = makeTuple(heap, arguments.subspan(placed));
  const bool takesAnyKeyword = !formals.empty() && formals.back().passing == Passing::RestByName;
  if (takesAnyKeyword) values.back() = makeDict(heap);
  if (keywords) {
    std::vector<std::string_view> names;
    names.reserve(formals.size());
    for (const Formal& each : formals)
      names.push_back(each.passing == Passing::Either || each.passing == Passing::ByName ? each.name : "");
    placeKeywords(heap, prototype.name, *keywords, names, values, [&](const String& key, Value value) {
      if (!takesAnyKeyword) failUnknownKeyword(prototype.name, key);
      setEntry(heap, *values.back().mesh(), &key, value);
    });
  }
  for (size_t i = 0; i < formals.size(); ++i) {
    if (values[i].isAbsent() && !formals[i].hasDefault)
      failCalling(prototype.name, {"missing 1 required ", i < positions ? "positional" : "keyword-only", " argument: '",
                                   formals[i].name, "'"});
  }
  return values;
}

void enterFunction(Machine& machine, Value& slot, Value callee, std::span<const Value> arguments,
                   const Mesh* keywords) {
  Function& function = *callee.closure()->function;
  function.callsUntilMemo = UINT32_MAX;  // Python's calls are never memoized, so the fast path may take them all.
  machine.budget.spend(function.prototype->extraSteps + function.prototype->formals.size() / 16);
  const std::vector<Value> values = bindArguments(machine.heap, *function.prototype, arguments, keywords);
  checkDepth(machine);
  std::ranges::copy(values, pushFrame(machine, *machine.fiber, &slot - machine.fiber->stack.data(), callee).registers);
}

// Absent if it declines.
Value callNatively(Machine& machine, const Builtin& builtin, std::span<const Value> arguments, Mesh* keywords) {
  const size_t receivers = builtin.receiver == Kind::None ? 0 : 1;
  if (arguments.size() < builtin.fewest || arguments.size() > builtin.most) {
    const bool isShort = arguments.size() < builtin.fewest;
    const std::string_view bound = isShort ? "at least " : "at most ";
    failCalling(builtin.name, {"takes ", builtin.fewest == builtin.most ? "exactly " : bound,
                               countOf((isShort ? builtin.fewest : builtin.most) - receivers, "argument"), " (",
                               arguments.size() - receivers, " given)"});
  }
  std::vector<Value> placed;
  if (keywords && !builtin.takesAnyKeyword) {
    placed.assign(arguments.begin(), arguments.end());
    const std::span<const std::string_view> names = builtin.keywords;
    placeKeywords(machine.heap, builtin.name, *keywords, names.first(builtin.positionCount), placed,
                  [&](const String& key, Value) {
                    if (std::ranges::count(names.subspan(builtin.positionCount), key.view()) == 0)
                      failUnknownKeyword(builtin.name, key);
                  });
    arguments = placed;
  }
  return builtin.row.call({machine, machine.heap, builtin, arguments, keywords});
}

void enterBuiltin(Machine& machine, Value& slot, const Builtin& builtin, std::span<const Value> arguments,
                  Mesh* keywords) {
  if (builtin.receiver != Kind::None && (arguments.empty() || !builtin.isMethodOf(kindOf(arguments[0]))))
    fail(Error::TypeError, {"descriptor '", builtin.name, "' needs a '", nameOf(builtin.receiver), "' object"});
  if (builtin.takesInTurn && arguments.size() == 2 && isUnfinished(arguments[1])) {
    callNatively(machine, builtin, std::array{arguments[0], takeWaiting(machine.heap, arguments[1])}, nullptr);
    return resume(machine, arguments[1]);
  }
  if (builtin.drains) {
    const auto generator = std::ranges::find_if(arguments, isUnfinished);
    if (generator != arguments.end()) return resume(machine, *generator, State::Draining);
  }
  const Value result = builtin.row.call ? callNatively(machine, builtin, arguments, keywords) : Value::absent();
  if (!result.isAbsent()) {
    slot = result;
    return;
  }
  if (builtin.row.source.empty()) fail(Error::TypeError, {"cannot call '", builtin.name, "'"});
  Instance& script = *machine.instances.front();
  enterFunction(machine, slot, newClosure(machine, script.functions[script.program->builtinPrototypes.at(&builtin)]),
                arguments, keywords);
}

// A tool gets one dict of named arguments. Another capability gets keywords at its parameters' places, or as a last
// dict.
Value argumentsFor(Heap& heap, const Capability& capability, std::span<const Value> arguments, Mesh* keywords) {
  const std::vector<std::string_view> names(capability.parameterNames.begin(), capability.parameterNames.end());
  std::vector<Value> values(arguments.begin(), arguments.end());
  if (!keywords) return makeList(heap, values);
  const auto isKnown = [&](const Mesh::Entry& each) {
    return std::ranges::count(names, each.key.string()->view()) > 0;
  };
  const bool areAllKnown = std::ranges::all_of(keywords->places(), isKnown);
  if (!capability.isTool && std::ranges::none_of(keywords->places(), isKnown)) {
    values.emplace_back(keywords);
    return makeList(heap, values);
  }
  if (capability.isTool && arguments.size() > names.size())
    failCalling(capability.name, {"takes ", countOf(names.size(), "positional argument"), "; give the rest by name"});
  placeKeywords(heap, capability.name, *keywords, names, values, [&](const String& key, Value) {
    if (!capability.isTool) failUnknownKeyword(capability.name, key);
  });
  // A tool that is metered by its first argument takes only that, bare.
  const bool isBare = areAllKnown && capability.isMetered() && capability.meter <= Meter::Value && values.size() == 1 &&
                      isReal(values[0]);
  if (capability.isTool && !isBare) {
    const Value named = makeDict(heap);
    for (size_t i = 0; i < arguments.size(); ++i)
      setEntry(heap, *named.mesh(), makeString(heap, names[i]), arguments[i]);
    updateDict(heap, *named.mesh(), keywords);
    values = {named};
  }
  std::ranges::replace_if(values, &Value::isAbsent, Value());
  return makeList(heap, values);
}

// The fence and the ledger see only data, as they do from Myxo.
void callCapability(Machine& machine, Value& slot, Value callee, std::span<const Value> arguments, Mesh* keywords) {
  // Python's tasks take turns only at an `await`.
  const bool isAlone = machine.fiber->top->pc->op() != Op::PyAwait;
  if (!machine.capabilityCalls.hasRoom()) return machine.scheduler.parkForCallSlot(isAlone);
  const Capability& capability = machine.options.capabilities[callee.native()->capability];
  Value data;
  try {
    data = argumentsFor(machine.heap, capability, arguments, keywords);
    for (Value& each : itemsOf(data)) each = toData(machine.heap, each);
  } catch (Fault& fault) {
    machine.capabilityCalls.recordUnsent(capability.name, fault);
    throw;
  }
  machine.capabilityCalls.call(slot = callee, itemsOf(data));
  if (isAlone) machine.scheduler.holdOthers();
}

}  // namespace

// Nothing is changed until it is sure that the instruction won't be repeated.
void invoke(Machine& machine, Value& slot, std::span<const Value> arguments, Mesh* keywords) {
  Value callee = slot;
  if (callee.is(kApply)) {
    callee = arguments[0];
    arguments = arguments.subspan(1);
  }
  if (isA(callee, Kind::Method)) {
    List* all = makeList(machine.heap, itemsOf(callee).subspan(kReceiver));
    pushAll(machine.heap, *all, arguments);
    arguments = all->view();
    callee = field(callee, kFunction);
  }
  if (keywords && keywords->size == 0) keywords = nullptr;
  if (callee.isClosure()) return enterFunction(machine, slot, callee, arguments, keywords);
  if (callee.isBuiltin()) return myxo::call(machine, slot, arguments);
  if (isCapability(callee)) return callCapability(machine, slot, callee, arguments, keywords);
  if (!isNative(callee) || kindOf(callee) == Kind::Module)
    fail(Error::TypeError, {"'", typeName(callee), "' object is not callable"});
  enterBuiltin(machine, slot, *builtinIn(callee), arguments, keywords);
}

}  // namespace myxo::python
