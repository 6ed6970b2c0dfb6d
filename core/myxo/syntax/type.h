// type.h: the kinds of value, as `type` names them and annotations ask for them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace myxo {

enum class Type : uint8_t { Any, Number, String, Bool, List, Mesh, Agent, Void, Channel, Fiber, Task, Sealed };

inline constexpr std::array<std::string_view, 12> kTypeNames{"any",   "number", "string",  "bool",  "list", "mesh",
                                                             "agent", "void",   "channel", "fiber", "task", "sealed"};

// The types that an annotation can name: those up to `void`.
inline constexpr auto kAnnotationNames = std::span(kTypeNames).first<static_cast<size_t>(Type::Void) + 1>();

constexpr std::string_view nameOf(Type type) { return kTypeNames[static_cast<size_t>(type)]; }

}  // namespace myxo
