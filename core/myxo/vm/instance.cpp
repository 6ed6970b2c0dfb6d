#include "myxo/vm/instance.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "base/text.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/object/meshes.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/pathways.h"

namespace myxo {
namespace {

// A word of code takes 8 bytes and its site 16.
uint64_t bytesOf(const Program& program) { return uint64_t{24} * program.codeSize; }

bool namesBuiltin(std::string_view name) { return !builtinNamed(name).isAbsent(); }

bool nativesShadowBuiltins(const Machine& machine) {
  return std::ranges::any_of(machine.options.capabilities, namesBuiltin, &Capability::name);
}

bool hidesAnyOf(const Program& program, const Mesh& names) {
  bool hides = false;
  forEachEntry(names, [&](const String& name, Value) {
    hides = hides || std::ranges::count(program.hiddenGlobals, name.view()) > 0;
  });
  return hides;
}

// Gives a global what its name means before the file seeds it: a native, else a builtin, else a declared
// capability whose every call is refused, else nothing.
void predefine(const Machine& machine, Instance& instance, Global& global, const GlobalName& name) {
  global.value = name.builtin;
  if (const std::optional<uint32_t> capability = machine.fence.indexOf(name.text)) {
    const Native native{machine.options.capabilities[*capability].name, *capability, &instance};
    global.value = &instance.natives.emplace_front(native);
  } else if (const auto declared = instance.authority->manifest.find(name.text);
             global.value.isAbsent() && declared != instance.authority->manifest.end()) {
    global.value = &instance.natives.emplace_front(Native{declared->first, Fence::kUngranted, &instance});
  }
  global.strength = global.value.isAbsent() ? 0 : 1;
}

void declareNeeds(Instance& instance) {
  for (const Need& need : instance.program->needs) instance.authority->declare(need.name, need.bounds);
}

Instance& instantiate(Machine& machine, const Script& script, const Program& program, Instance* outer) {
  const uint64_t bytes = Instance::kBytes + uint64_t{Global::kBytes} * program.globals.size() +
                         uint64_t{Account::kBytes} * program.needs.size() +
                         uint64_t{Function::kBytes} * program.prototypes.size();
  machine.heap.charge(bytes);
  if (!machine.instances.empty()) machine.budget.spendOnBytes(bytes);

  Instance& instance = *machine.instances.emplace_back(std::make_unique<Instance>());
  instance.script = &script;
  instance.program = &program;
  instance.ownAuthority.id = static_cast<uint32_t>(machine.instances.size() - 1);
  instance.outer = outer;
  instance.globals.resize(program.globals.size());
  instance.functions.reserve(program.prototypes.size());
  for (const Prototype& prototype : program.prototypes) {
    const bool isPlain = prototype.hasPlainParameters() && prototype.extraSteps == 0;
    instance.functions.push_back({.code = prototype.code.data(),
                                  .globals = instance.globals.data(),
                                  .registerCount = prototype.registerCount,
                                  .plainArity = isPlain ? prototype.parameterCount : UINT32_MAX,
                                  .callsUntilMemo = machine.options.promoteAt,
                                  .prototype = &prototype,
                                  .instance = &instance});
  }

  if (outer) {
    instance.authority = outer->authority;
    return instance;
  }
  declareNeeds(instance);
  for (size_t slot = 0; slot < program.globals.size(); ++slot) {
    // Python has no `needs`: its manifest is the capabilities that it names.
    const std::string_view name = program.globals[slot].text;
    if (script.language() && machine.fence.indexOf(name)) instance.authority->declare(name, {});
    predefine(machine, instance, instance.globals[slot], program.globals[slot]);
  }
  return instance;
}

// Compiles within the run's time, and within the memory that it has left.
const Program& compileFor(Machine& machine, Script& script, Variant variant) {
  Heap& heap = machine.heap;
  const auto requireRoom = [&](uint64_t bytes) {
    machine.budget.watch();
    if (bytes > heap.room()) heap.collectForRoom();
    if (bytes > heap.room()) raiseCompileLimit(script, machine.options.limits.memory);
  };
  const Program& program = programOf(script, variant, requireRoom);
  requireRoom(program.compileBytes);  // So that a script fits or not, whether or not it was compiled before.
  heap.notePeakElsewhere(program.compileBytes);
  return program;
}

}  // namespace

Global* Instance::find(std::string_view name) {
  if (const auto slot = program->globalSlots.find(name); slot != program->globalSlots.end()) {
    return &globals[slot->second];
  }
  const auto found = unslotted.find(name);
  return found == unslotted.end() ? nullptr : &found->second;
}

void Instance::trace(Tracer& tracer) const {
  for (const Global& global : globals) tracer.mark(global.value);
  for (const auto& [name, global] : unslotted) tracer.mark(global.value);
  for (const auto& [name, router] : routers) {
    for (const Provider& provider : router.providers) tracer.mark(provider.agent);
  }
  tracer.mark(static_cast<Object*>(exposed));
}

void raiseCompileLimit(const Script& script, uint64_t limit) {
  throw Fault{.kind = FaultKind::Limit,
              .code = "max-memory",
              .message = concat({"compiling this would take more than ", limit, " bytes of memory"}),
              .hint = "pass data through `globals`, not as source; the host sets `maxMemory`",
              .place = Place{&script}};
}

const Program& programOf(Script& script, Variant variant, const CompileMeter::Check& limits) {
  try {
    return script.program(variant, limits);
  } catch (Diagnostic& found) {
    throw Fault{.kind = FaultKind::Syntax,
                .code = found.code,
                .message = std::move(found.message),
                .hint = std::move(found.hint),
                .place = Place{&script, found.span}};
  }
}

Instance& instantiateMain(Machine& machine, const Mesh* hostGlobals) {
  Variant variant{machine.options.isStrict, machine.options.runsTests, !nativesShadowBuiltins(machine),
                  !machine.options.showsGlobals};
  if (hostGlobals) {
    forEachEntry(*hostGlobals, [&](const String& name, Value) {
      if (namesBuiltin(name.view())) variant.trustsBuiltins = false;
    });
  }
  // A `seed` into a register would leave the host's value of that name alive.
  if (hostGlobals && hidesAnyOf(compileFor(machine, *machine.script, variant), *hostGlobals))
    variant.hidesGlobals = false;
  const Program& program = compileFor(machine, *machine.script, variant);
  machine.heap.charge(bytesOf(program) + machine.script->source().text().size());
  Instance& instance = instantiate(machine, *machine.script, program, nullptr);
  if (hostGlobals) importGlobals(machine, instance, *hostGlobals);
  return instance;
}

Instance& instantiateModule(Machine& machine, Script& script, bool isFirst) {
  const Program& program = compileFor(
      machine, script,
      {.isStrict = machine.options.isStrict, .trustsBuiltins = !nativesShadowBuiltins(machine), .hidesGlobals = false});
  if (isFirst) machine.heap.charge(bytesOf(program));
  return instantiate(machine, script, program, nullptr);
}

Instance& instantiateEntry(Machine& machine, Script& script) {
  const Program& program = compileFor(
      machine, script,
      {.isStrict = machine.options.isStrict, .trustsBuiltins = false, .hidesGlobals = false, .isEntry = true});
  machine.heap.charge(bytesOf(program) + script.source().text().size());
  Instance& instance = instantiate(machine, script, program, machine.instances.front().get());
  declareNeeds(instance);
  return instance;
}

Global& globalNamed(Machine& machine, Instance& instance, std::string_view name) {
  machine.budget.spendOnBytes(name.size());
  if (Global* global = instance.find(name)) return *global;
  machine.heap.charge(uint64_t{2} * Global::kBytes + name.size());
  Global& global = instance.unslotted[std::string(name)];
  if (!instance.outer) predefine(machine, instance, global, {name, builtinNamed(name)});
  return global;
}

}  // namespace myxo
