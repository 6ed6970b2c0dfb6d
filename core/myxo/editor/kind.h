// kind.h: what a piece of source is to a reader. Colours, completions and outlines all go by it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace myxo::editor {

// clang-format off
#define MYXO_EDITOR_KINDS(X)                                                                                        \
  X(Keyword, "keyword") X(Constant, "constant") X(Number, "number") X(String, "string") X(Comment, "comment")       \
  X(Operator, "operator") X(Type, "type") X(Key, "key") X(Variable, "variable") X(Parameter, "parameter")           \
  X(Agent, "agent") X(Builtin, "builtin") X(Capability, "capability") X(Module, "module") X(Test, "test")           \
  X(Invalid, "invalid")
// clang-format on

#define MYXO_AS_ENUM(name, spelling) name,
enum class Kind : uint8_t { MYXO_EDITOR_KINDS(MYXO_AS_ENUM) };
#undef MYXO_AS_ENUM

#define MYXO_AS_SPELLING(name, spelling) std::string_view(spelling),
inline constexpr std::array kKindNames{MYXO_EDITOR_KINDS(MYXO_AS_SPELLING)};
#undef MYXO_AS_SPELLING

constexpr std::string_view nameOf(Kind kind) { return kKindNames[static_cast<size_t>(kind)]; }

}  // namespace myxo::editor
