#include "myxo/concurrency/task_messages.h"

#include "base/bytes.h"
#include "base/text.h"
#include "myxo/vm/run.h"
#include "myxo/vm/wire.h"

namespace myxo {

std::string encode(const TaskRequest& request) {
  std::string bytes;
  ByteWriter out(bytes);
  out.text(request.source);
  out.text(request.declaredName);
  out.u32(request.line);
  out.text(request.arguments);
  out.u64(request.limits.steps);
  out.u64(request.limits.memory);
  out.u64(request.limits.output);
  out.u32(request.limits.depth);
  out.u8(request.isStrict);
  out.u32(request.promoteAt);
  out.u64(request.seed);
  out.u32(request.nesting);
  return bytes;
}

TaskRequest decodeTaskRequest(std::string_view bytes) {
  ByteReader in(bytes);
  return {in.text(),     in.text(), in.u32(), in.text(), {in.u64(), in.u64(), in.u64(), in.u32()},
          in.u8<bool>(), in.u32(),  in.u64(), in.u32()};
}

std::string encodeReport(const Outcome& outcome, double ms, const std::vector<std::string>& lines) {
  std::string bytes;
  ByteWriter out(bytes);
  const auto list = [&](size_t size) {
    out.u8(WireTag::List);
    out.u32(size);
  };
  const auto text = [&](std::string_view value) {
    out.u8(WireTag::String);
    out.text(value);
  };
  const ScriptError error = outcome.error.value_or(ScriptError{});
  const std::string_view failure = error.kind >= FaultKind::Limit ? "limit" : "failed";

  list(static_cast<size_t>(ReportItem::Value) + 1);
  text(outcome.error ? failure : "done");
  for (const double figure : {static_cast<double>(outcome.steps), static_cast<double>(outcome.peakBytes), ms}) {
    out.u8(WireTag::Number);
    out.f64(figure);
  }
  list(lines.size());
  for (const std::string& line : lines) text(line);
  text(error.code);
  text(error.message);
  text(outcome.error ? concat({"it arose on line ", error.begin.line, error.hint.empty() ? "" : "; ", error.hint})
                     : "");
  // Nothing before this has a mesh key, so the value's own key indexes stay right.
  const std::string& value = outcome.error ? error.value : outcome.value;
  if (value.empty()) out.u8(WireTag::Void);
  return bytes += value;
}

}  // namespace myxo
