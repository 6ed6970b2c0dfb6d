// emitter.cpp: the surface of the binary that has core/myxo/jit. It needs no glue, so it can start in the middle of a
// run.
#include <emscripten.h>

#include <string>

#include "myxo/jit/module.h"

namespace {

std::string buffer;

}  // namespace

// Makes the buffer this long, for a JitRequest, and gives its address. The contents stay if the size does.
extern "C" EMSCRIPTEN_KEEPALIVE char* resize(size_t size) {
  buffer.resize(size);
  return buffer.data();
}

// Replaces the request with its module, and gives the new size.
extern "C" EMSCRIPTEN_KEEPALIVE size_t emit() {
  buffer = myxo::jit::emitModule(myxo::decodeJitRequest(buffer));
  return buffer.size();
}
