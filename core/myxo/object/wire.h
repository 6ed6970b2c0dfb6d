// wire.h: data as one byte buffer, which is how it crosses to and from the host. wasm/engine/wire.ts is the other end.
//
// A value is a WireTag and then: for a number, an f64; for a string, a u32 size and UTF-8; for a list, a u32 count
// and the items; for a mesh, a u32 count and that many keys, each followed by its value.
// A key is one byte, the index of an earlier key of this buffer. Or it is kNewKey, a u32 size and UTF-8; the first
// kNewKey such keys get an index.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "myxo/object/data_walk.h"
#include "myxo/object/heap.h"
#include "myxo/object/sealed.h"

namespace myxo {

enum class WireTag : uint8_t { Void, Dead, Live, Number, String, List, Mesh };
inline constexpr uint8_t kNewKey = 255;

struct Wire {
  std::string bytes;
  uint64_t weight = 0;  // About what the host needs for each copy that it keeps.
};

// Raise an error that names the path to anything that is not data. `what` names the whole value. A sealed value is
// data only if there are `seals`, which then has each that was met, even if they raise.
Wire encodeData(Heap& heap, Value value, std::string_view what, Numbers numbers = Numbers::Any, Seals* seals = nullptr);
Wire encodeArguments(Heap& heap, std::span<const Value> arguments, std::string_view callee,
                     Numbers numbers = Numbers::Any, Seals* seals = nullptr);

struct Decoded {
  Value value;
  uint64_t weight = 0;
};

// The host's encoder has checked the depth, and that the strings are UTF-8.
Decoded decodeData(Heap& heap, std::string_view bytes);

}  // namespace myxo
