// library.h: the builtins that most scripts never name. A page downloads their code only when a script does.
#pragma once

#include "myxo/bytecode/builtin.h"
#include "myxo/object/fault.h"

namespace myxo {

// The small binary has each row, so names mean the same in both, but none of the code.
template <Value (*kCall)(Machine&, Arguments)>
Value inLibrary([[maybe_unused]] Machine& machine, [[maybe_unused]] Arguments arguments) {
#ifdef MYXO_SMALL_ENGINE
  raiseLibraryNotLoaded();
#else
  return kCall(machine, arguments);
#endif
}

}  // namespace myxo
