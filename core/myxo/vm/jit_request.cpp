#include "myxo/vm/jit_request.h"

#include "base/bytes.h"

namespace myxo {

std::string encode(const JitRequest& request) {
  std::string bytes;
  ByteWriter out(bytes);
  for (const uint32_t field : {request.mostBytes, request.prototypes, request.asciiStrings}) out.u32(field);
  for (const uint32_t helper : request.helpers) out.u32(helper);
  for (const JitRequest::Unit& unit : request.units) {
    for (const uint32_t field : {unit.prototype, unit.plainArity, unit.registerCount, unit.address}) out.u32(field);
    out.text(unit.code);
  }
  return bytes;
}

JitRequest decodeJitRequest(std::string_view bytes) {
  ByteReader in(bytes);
  JitRequest request{in.u32(), in.u32(), in.u32()};
  for (uint32_t& helper : request.helpers) helper = in.u32();
  while (!in.rest().empty()) request.units.push_back({in.u32(), in.u32(), in.u32(), in.u32(), in.text()});
  return request;
}

}  // namespace myxo
