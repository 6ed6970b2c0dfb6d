#include "protocol.h"

#include <algorithm>
#include <bit>

#include "base/overloaded.h"
#include "myxo/vm/unwind.h"

namespace myxo::protocol {
namespace {

// Any other reply is an answer, and its number is one more than its Request.
constexpr uint8_t kStop = 0;
constexpr uint8_t kEndOfEvents = 255;

uint64_t readCount(ByteReader& in, uint64_t most) {
  return static_cast<uint64_t>(std::min(in.f64(), static_cast<double>(most)));
}

void readFence(ByteReader& in, FenceRules& rules, std::vector<Capability>& capabilities) {
  rules = {in.u8<bool>(), in.u8<bool>()};
  capabilities.resize(in.u32());
  for (Capability& capability : capabilities) {
    capability = {std::string(in.text()),         in.u8<Meter>(), std::string(in.text()),
                  {in.f64(), in.f64(), in.f64()}, in.u8<bool>(),  static_cast<uint32_t>(readCount(in, UINT32_MAX))};
  }
}

template <typename Texts>
void writeTexts(Writer& out, const Texts& texts) {
  out.u32(texts.size());
  for (const std::string_view text : texts) out.text(text);
}

void writeOptional(Writer& out, std::optional<std::string_view> text) {
  out.u8(text.has_value());
  if (text) out.text(*text);
}

void writePosition(Writer& out, Position position) {
  out.u32(position.line);
  out.u32(position.column);
}

// What an error and a diagnostic have in common.
void writeFinding(Writer& out, const ScriptError& error) {
  out.text(error.code);
  out.text(error.message);
  out.text(error.hint);
  writeOptional(out, error.file);
  writePosition(out, error.begin);
  writePosition(out, error.end);
  out.text(error.excerpt);
}

void writeEvent(Writer& out, const Event& event) {
  out.u8(event.index());
  std::visit(Overloaded{
                 [&](const OutputEvent& output) { out.text(output.text); },
                 [&](const CallEvent& call) {
                   out.u32(call.seq);
                   out.text(call.name);
                   out.text(call.arguments);
                   out.u8(call.amount.has_value());
                   if (call.amount) out.f64(*call.amount);
                   writeOptional(out, call.file);
                   out.u32(call.line);
                   writeOptional(out, call.refusal);
                 },
                 [&](const LoadEvent& load) {
                   out.u32(load.id);
                   out.text(load.path);
                   writeOptional(out, load.fromKey);
                 },
                 [&](const TestBeginEvent& test) { out.text(test.name); },
                 [&](const TestEndEvent& test) {
                   out.text(test.name);
                   writeError(out, test.error.get());
                 },
                 [&](const ClockEvent& clock) { out.u32(clock.id); },
                 [&](const TaskEvent& task) {
                   out.u32(task.id);
                   out.text(task.agent);
                   out.u32(task.line);
                   out.text(task.request);
                 },
                 [&](const CancelTasksEvent& cancel) { out.u32(cancel.upTo); },
             },
             event);
}

}  // namespace

std::shared_ptr<Script> readScript(ByteReader& in) {
  std::optional<std::string> name;
  if (in.u8<bool>()) name = in.text();
  return std::make_shared<Script>(std::string(in.text()), std::move(name));
}

RunOptions readOptions(ByteReader& in) {
  RunOptions options;
  options.limits = {readCount(in, kNoLimit), readCount(in, kNoLimit), readCount(in, kNoLimit),
                    static_cast<uint32_t>(readCount(in, UINT32_MAX)), static_cast<uint32_t>(readCount(in, UINT32_MAX))};
  options.promoteAt = static_cast<uint32_t>(readCount(in, UINT32_MAX));
  options.seed = std::bit_cast<uint64_t>(in.f64());
  options.canLoadModules = in.u8<bool>();
  options.isStrict = in.u8<bool>();
  options.runsTests = in.u8<bool>();
  options.showsGlobals = in.u8<bool>();
  options.isRecorded = in.u8<bool>();
  readFence(in, options.fenceRules, options.capabilities);
  options.globals = in.text();
  return options;
}

Host readHost(ByteReader& in) {
  Host host{.listsCapabilities = in.u8<bool>()};
  readFence(in, host.fenceRules, host.capabilities);
  host.globals.resize(in.u32());
  for (std::string& name : host.globals) name = in.text();
  return host;
}

void applyReplies(ByteReader& in, Run& run) {
  while (!in.rest().empty()) {
    const uint8_t reply = in.u8();
    const uint32_t id = in.u32();
    if (reply == kStop) {
      const auto reason = in.u8<StopReason>();
      run.stop(reason, in.text(), id);
    } else {
      const auto outcome = in.u8<CallOutcome>();
      const Timing timing{readCount(in, kNoLimit), in.u32()};
      run.answer({static_cast<Request>(reply - 1), id, outcome, std::string(in.text())}, timing);
    }
  }
}

void writeTurn(Writer& out, Run& run, Status status) {
  for (const Event& event : run.events()) writeEvent(out, event);
  run.events().clear();
  out.u8(kEndOfEvents);
  out.u8(status);
  out.f64(static_cast<double>(run.resumptions()));
  out.f64(run.nextTimerMs());
  if (const Outcome* outcome = run.outcome()) {
    out.text(outcome->value);
    writeError(out, outcome->error ? &*outcome->error : nullptr);
    out.f64(static_cast<double>(outcome->steps));
    out.f64(static_cast<double>(outcome->peakBytes));
  }
}

void writeError(Writer& out, const ScriptError* error) {
  out.u8(error != nullptr);
  if (!error) return;
  out.u8(error->kind);
  out.text(error->value);
  writeFinding(out, *error);
  out.u32(error->omittedFrames);
  out.u32(error->stack.size());
  for (const StackEntry& entry : error->stack) {
    out.text(entry.agent);
    writeOptional(out, entry.file);
    writePosition(out, entry.position);
  }
}

void writeDiagnostics(Writer& out, const Script& script, const std::vector<Diagnostic>& diagnostics) {
  out.u32(diagnostics.size());
  for (const auto& [code, span, message, hint, severity] : diagnostics) {
    out.u8(severity);
    writeFinding(out, locate({FaultKind::Syntax, code, message, hint}, {&script, span}));
  }
}

void writePlan(Writer& out, const Plan& plan) {
  for (const Plan::Names* names :
       {&plan.declared, &plan.referenced, &plan.undeclared, &plan.unused, &plan.ungranted, &plan.unsafe}) {
    writeTexts(out, *names);
  }
  writeTexts(out, plan.blindSpots);
  out.u32(plan.bounds.size());
  for (const auto& [name, bound] : plan.bounds) {
    out.text(name);
    for (const double figure : {bound.calls, bound.value, bound.worstValue}) out.f64(figure);
    writeTexts(out, bound.notes);
  }
}

void writeLivingMesh(Writer& out, const LivingMesh& mesh) {
  out.u32(mesh.pathways.size());
  for (const auto& [name, type, strength] : mesh.pathways) {
    out.text(name);
    out.text(nameOf(type));
    out.f64(static_cast<double>(strength));
  }
  out.u32(mesh.omittedPathways);
  out.u32(mesh.memoized.size());
  for (const auto& [agent, file, line, hits, cachedResults] : mesh.memoized) {
    out.text(agent);
    writeOptional(out, file);
    out.u32(line);
    out.f64(static_cast<double>(hits));
    out.u32(cachedResults);
  }
  out.u32(mesh.omittedMemoized);
}

}  // namespace myxo::protocol
