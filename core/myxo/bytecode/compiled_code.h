// compiled_code.h: a program's WebAssembly, which jit/ emits once the program is hot. Its runs share it.
#pragma once

#include <cstdint>
#include <memory>

#include "myxo/object/value.h"

namespace myxo {

struct Frame;
struct Machine;

// Why compiled code gave control back. In every case the top frame's `pc` says where to go on.
enum class Handover : uint8_t {
  Returned,  // Its frame has returned to the caller.
  Moved,     // Another frame is on top, or the slice may be over.
  Stopped,   // `interpret` must return.
  Declined,  // The top frame's prototype is not compiled.
};

struct CompiledCode {
  // Goes on with the top frame from this word of its code. The result is a Handover.
  using Entry = uintptr_t (*)(Machine&, Frame& top, Value* registers, uint32_t word, uint32_t prototype);

  uint64_t heat = 0;       // The steps that the program has taken in the interpreter, over all its runs.
  bool isSettled = false;  // The host has compiled it, or has failed to.
  Entry enter = nullptr;
  std::shared_ptr<void> lease;  // The host frees the code when this goes.
};

}  // namespace myxo
