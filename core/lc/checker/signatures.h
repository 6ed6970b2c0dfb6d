// signatures.h: what a flow can call, read and compute. The checker applies these rules to types, and the interpreter
// applies the same ones again to values, for what the checker had to leave unknown.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "lc/syntax/ast.h"

namespace myxo::lc {

enum class Action : uint8_t {
  ListModels,
  SelectModel,
  LoadModel,
  NamedModel,
  Freeze,
  Checkout,
  Inspect,
  Evaluate,
  Verify,
  Accepted,
  Stagnant,
  Checkpoint,
  Merge,
  Accept,
  NeedsReview,
  Unresolved,
  Revise,
  Define,
  Propose,
  Reconsider,
  ProposeTests,
  Review,
};

struct Signature {
  struct Named {
    std::string_view name;
    Type type = Type::Unknown;
    bool isRequired = false;
  };

  Action action;
  std::string_view
      form;  // As a flow writes it. A role's method starts with `role.`, and `await` is needed if it is there.
  Type result;
  uint8_t fewest = 0;
  uint8_t most = 0;
  std::array<Type, 2> leading{Type::Unknown, Type::Unknown};  // The first two positional parameters.
  std::array<Named, 4> named{};
  Type third = Type::Unknown;

  [[nodiscard]] bool needsAwait() const { return form.starts_with("await "); }
  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] bool isMethod() const { return name().starts_with("role."); }
  // None stands for an optional argument that is left out.
  [[nodiscard]] bool accepts(size_t position, Type given) const;
  [[nodiscard]] Type positional(size_t position) const;
  [[nodiscard]] const Named* find(std::string_view label) const;
};

std::span<const Signature> signatures();

// Null if the callee names nothing. For a method, the receiver must still be checked to be a role.
const Signature* signatureOf(const Node& callee);

bool isStatusName(std::string_view name);
std::optional<Type> fieldType(Type subject, std::string_view field);
// Such as "`.id`, `.path`"; empty if it has none.
std::string fieldsOf(Type subject);
// The type of a list's items. For an array it is Unknown, since that depends on the array.
Type itemTypeOf(Type list);

std::optional<Type> binaryType(std::string_view op, Type left, Type right);
std::optional<Type> unaryType(std::string_view op, Type operand);

}  // namespace myxo::lc
