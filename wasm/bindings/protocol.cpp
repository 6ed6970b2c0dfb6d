#include "protocol.h"

#include <algorithm>
#include <bit>

#include "base/overloaded.h"

namespace myxo::protocol {
namespace {

enum class Reply : uint8_t { Call, Load, LoadRefused, Stop };
constexpr uint8_t kEndOfEvents = 255;

uint64_t readCount(ByteReader& in, uint64_t most) {
  return static_cast<uint64_t>(std::min(in.f64(), static_cast<double>(most)));
}

void writeOptional(Writer& out, std::optional<std::string_view> text) {
  out.u8(text.has_value());
  if (text) out.text(*text);
}

void writePosition(Writer& out, Position position) {
  out.u32(position.line);
  out.u32(position.column);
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
                 [&](const TestEndEvent& test) { writeError(out, test.error.get()); },
             },
             event);
}

}  // namespace

std::shared_ptr<Script> readScript(ByteReader& in) {
  const auto edition = in.u8<Edition>();
  std::optional<std::string> name;
  if (in.u8<bool>()) name = in.text();
  return std::make_shared<Script>(std::string(in.text()), edition, std::move(name));
}

RunOptions readOptions(ByteReader& in) {
  RunOptions options;
  options.limits = {readCount(in, kNoLimit), readCount(in, kNoLimit), readCount(in, kNoLimit),
                    static_cast<uint32_t>(readCount(in, UINT32_MAX))};
  options.promoteAt = static_cast<uint32_t>(readCount(in, UINT32_MAX));
  options.seed = std::bit_cast<uint64_t>(in.f64());
  options.fenceRules = {in.u8<bool>(), in.u8<bool>()};
  options.canLoadModules = in.u8<bool>();
  options.isStrict = in.u8<bool>();
  options.runsTests = in.u8<bool>();
  options.capabilities.resize(in.u32());
  for (Capability& capability : options.capabilities) {
    capability = {
        std::string(in.text()), in.u8<Meter>(), std::string(in.text()), {in.f64(), in.f64(), in.f64()}, in.u8<bool>()};
  }
  options.globals = in.text();
  return options;
}

void applyReplies(ByteReader& in, Run& run) {
  while (!in.rest().empty()) {
    const auto reply = in.u8<Reply>();
    const uint32_t id = in.u32();
    switch (reply) {
      case Reply::Call: {
        const auto outcome = in.u8<CallOutcome>();
        run.answerCall(id, outcome, in.text());
        break;
      }
      case Reply::Load: {
        const std::string_view key = in.text();
        run.answerLoad(id, key, std::string(in.text()));
        break;
      }
      case Reply::LoadRefused: run.refuseLoad(id, in.text()); break;
      case Reply::Stop: run.stop(static_cast<StopReason>(id)); break;
    }
  }
}

void writeTurn(Writer& out, Run& run, Status status) {
  for (const Event& event : run.events()) writeEvent(out, event);
  run.events().clear();
  out.u8(kEndOfEvents);
  out.u8(status);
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
  out.text(error->code);
  out.text(error->message);
  out.text(error->hint);
  out.text(error->value);
  writeOptional(out, error->file);
  writePosition(out, error->begin);
  writePosition(out, error->end);
  out.text(error->excerpt);
  out.u32(error->omittedFrames);
  out.u32(error->stack.size());
  for (const StackEntry& entry : error->stack) {
    out.text(entry.agent);
    writeOptional(out, entry.file);
    writePosition(out, entry.position);
  }
}

}  // namespace myxo::protocol
