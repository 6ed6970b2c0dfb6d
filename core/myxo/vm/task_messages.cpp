#include "myxo/vm/task_messages.h"

#include "base/bytes.h"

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
  out.u8(request.jit);
  return bytes;
}

TaskRequest decodeTaskRequest(std::string_view bytes) {
  ByteReader in(bytes);
  return {in.text(),     in.text(), in.u32(), in.text(), {in.u64(), in.u64(), in.u64(), in.u32()},
          in.u8<bool>(), in.u32(),  in.u64(), in.u32(),  in.u8<JitMode>()};
}

}  // namespace myxo
