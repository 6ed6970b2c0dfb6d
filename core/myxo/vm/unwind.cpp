#include "myxo/vm/unwind.h"

#include <array>
#include <ranges>
#include <utility>

#include "base/text.h"
#include "myxo/object/meshes.h"
#include "myxo/object/strings.h"
#include "myxo/syntax/habits.h"
#include "myxo/vm/calls.h"
#include "myxo/vm/expectations.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/output.h"

namespace myxo {
namespace {

// Throwing takes as long as this many steps do.
constexpr uint64_t kStepsPerFault = 16;
constexpr uint32_t kFramesKeptAtEachEnd = 10;

bool takes(Op handler, const Fault& fault) {
  if (handler == Op::TestFailed) return true;
  if (fault.isExpectation) return false;
  return handler == Op::Rescue || handler == Op::PyCatch || fault.kind == FaultKind::Fail ||
         fault.kind == FaultKind::Fence;
}

const Instruction* handlerIn(const Frame& frame, const Fault& fault) {
  const Function* function = frame.function();
  if (!function) {
    const bool isOrdinary = fault.kind != FaultKind::Fence && !fault.isExpectation && fault.fate != CallFate::Unknown &&
                            fault.code != "max-depth";
    return isOrdinary ? handlerOfBuiltin(frame) : nullptr;
  }
  const std::vector<Handler>& handlers = function->prototype->handlers;
  for (uint32_t index = frame.site().handler; index != kNoHandler; index = handlers[index].outer) {
    const Instruction* target = function->code + handlers[index].target;
    if (takes(target->op(), fault)) return target;
  }
  return nullptr;
}

// The frames that the fault concerns, outermost first.
std::span<const Frame> framesOf(const Machine& machine, const Fault& fault) {
  const Fiber* fiber = machine.current();
  if (!fiber) return {};
  return {fiber->frames.data(), fiber->depth() - (fault.blamesCaller && fiber->depth() > 1 ? 1 : 0)};
}

Place placeOf(const Machine& machine, const Fault& fault) {
  if (fault.place) return *fault.place;
  const std::span<const Frame> frames = framesOf(machine, fault);
  for (size_t i = frames.size(); i-- > 0;) {
    if (frames[i].isShown()) return frames[i].place();
  }
  return machine.here();
}

std::string hintForMissedName(const Machine& machine, Instance& file, std::string_view name, Span span) {
  if (file.authority->manifest.contains(name) && !machine.fence.indexOf(name)) {
    return concat({"the script declares ", quote(name), ", but the host does not grant it"});
  }
  return hintForUnknownName(name, [&](NearMiss& nearest) {
    for (const LocalName& local : file.program->locals) {
      if (local.scope.contains(span.begin)) nearest.consider(local.name);
    }
    for (Instance* scope = &file; scope; scope = scope->outer) {
      scope->forEachGlobal([&](std::string_view candidate, const Global& global) {
        if (!global.value.isAbsent()) nearest.consider(candidate);
      });
    }
    for (const Capability& capability : machine.options.capabilities) nearest.consider(capability.name);
    forEachBuiltin([&](const Builtin& builtin) { nearest.consider(builtin.name); });
  });
}

std::string dataOf(Machine& machine, Value value) {
  try {
    const size_t room = roomForError(machine);
    if (value.isString() && value.string()->size > room) return {};
    std::string bytes = encodeData(machine.heap, value, "").bytes;
    if (bytes.size() > room) return {};
    machine.errorBytes += bytes.size();
    return bytes;
  } catch (const Fault& fault) {
    if (fault.endsRun()) throw;
    return {};  // The message still shows it.
  }
}

}  // namespace

bool unwind(Machine& machine, Fault& fault) {
  if (fault.endsRun() || !machine.fiber) return false;
  // `fail` depends only on the call's arguments. Other faults depend on more, such as the depth or what is seeded.
  machine.memo.taintIf(fault.kind != FaultKind::Fail);

  const std::span<const Frame> frames = framesOf(machine, fault);
  const Instruction* handler = nullptr;
  size_t depth = frames.size();
  while (depth > 0 && !(handler = handlerIn(frames[depth - 1], fault))) --depth;
  if (!handler) return false;

  machine.budget.spend(kStepsPerFault);
  if (handler->op() == Op::TestFailed) failTest(machine, frames[depth - 1].registers[handler->a()], fault);
  fault.place = placeOf(machine, fault);
  fault.blamesCaller = false;
  while (machine.fiber->depth() > depth) abandonFrame(machine);
  machine.fiber->top->pc = handler;
  if (handler->op() == Op::Step) machine.fiber->top->registers[kCallee] = Value::absent();
  machine.caught = std::move(fault);
  return true;
}

void pin(const Machine& machine, Fault& fault) {
  fault.place = placeOf(machine, fault);
  if (fault.callers.empty()) {
    for (const Frame& frame : std::views::reverse(framesOf(machine, fault))) {
      if (!frame.isShown()) continue;
      if (fault.callers.size() == size_t{2} * kFramesKeptAtEachEnd) {
        fault.callers.erase(fault.callers.begin() + kFramesKeptAtEachEnd);
        ++fault.omittedCallers;
      }
      fault.callers.push_back({frame.function()->prototype->name, frame.place()});
    }
  }
  fault.blamesCaller = false;
}

Value takeCaught(Machine& machine) {
  Heap& heap = machine.heap;
  const Fault& fault = machine.caught;
  const auto [script, span] = placeOf(machine, fault);
  Mesh* error = makeMesh(heap, 5);
  set(heap, *error, "message", makeString(heap, fault.message));
  set(heap, *error, "line", Value::fromCount(script->source().line(span.begin)));
  set(heap, *error, "value", fault.value);
  set(heap, *error, "code", makeString(heap, fault.code));
  if (fault.fate != CallFate::NoCall) set(heap, *error, "outcome", makeString(heap, nameOf(fault.fate)));
  machine.caught = {};
  return error;
}

ScriptError locate(const Fault& fault, Place place) {
  const Source& source = place.script->source();
  return {.kind = fault.kind,
          .code = fault.code,
          .message = fault.message,
          .hint = fault.hint,
          .file = place.script->name(),
          .begin = source.position(place.span.begin),
          .end = source.position(place.span.end),
          .excerpt = source.excerpt(place.span)};
}

ScriptError explain(Machine& machine, Fault fault) {
  pin(machine, fault);
  if (machine.language()) machine.language()->reword(machine, fault);
  const Place place = placeOf(machine, fault);
  fault.message = fitError(machine, fault.message);
  ScriptError error = locate(fault, place);
  for (const auto& [agent, at] : fault.callers) {
    error.stack.push_back({agent, at.script->name(), at.script->source().position(at.span.begin)});
  }
  error.omittedFrames = fault.omittedCallers;
  if (fault.missedIn) {
    std::string hint = hintForMissedName(machine, *fault.missedIn, fault.missedName, place.span);
    if (!hint.empty()) error.hint = std::move(hint);
  }
  if ((fault.kind == FaultKind::Fail && !fault.isExpectation) || !fault.value.isVoid()) {
    machine.caught.value = fault.value;  // Encoding may collect.
    error.value = dataOf(machine, fault.value);
  }
  return error;
}

}  // namespace myxo
