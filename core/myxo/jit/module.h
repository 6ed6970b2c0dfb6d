// module.h: the emitter's one entry: from a JitRequest to a WebAssembly module.
//
// The module imports the engine's memory as `engine.memory`, and each helper from `engine` by its place in the engine's
// table. It exports a CompiledCode::Entry as `enter`.
#pragma once

#include <string>

#include "myxo/vm/jit_request.h"

namespace myxo::jit {

std::string emitModule(const JitRequest& request);

}  // namespace myxo::jit
