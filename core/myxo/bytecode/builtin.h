// builtin.h: what a builtin is. Each is one row of a table beside its code. Argument checks, hints and the manual all
// read that row, and its example runs as a test.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "myxo/bytecode/bytecode.h"
#include "myxo/object/value.h"
#include "myxo/syntax/type.h"

namespace myxo {

struct Machine;
using Arguments = std::span<const Value>;

using TypeSet = uint16_t;
constexpr TypeSet only(Type type) { return static_cast<TypeSet>(1U << static_cast<unsigned>(type)); }

inline constexpr TypeSet kAnyValue = UINT16_MAX;
inline constexpr TypeSet kNumber = only(Type::Number);
inline constexpr TypeSet kString = only(Type::String);
inline constexpr TypeSet kList = only(Type::List);
inline constexpr TypeSet kMesh = only(Type::Mesh);
inline constexpr TypeSet kAgent = only(Type::Agent);
inline constexpr TypeSet kSequence = kString | kList;
inline constexpr TypeSet kChannel = only(Type::Channel);

enum class Presence : uint8_t { Required, Optional, Repeated };

struct Parameter {
  const char* name = nullptr;
  TypeSet accepts = 0;
  Presence presence = Presence::Required;
};

inline constexpr uint32_t kAnyCount = UINT32_MAX;

struct Parameters {
  static constexpr size_t kMost = 3;

  constexpr Parameters() = default;
  constexpr Parameters(std::initializer_list<Parameter> parameters) {
    for (const Parameter& parameter : parameters) {
      each[count++] = parameter;
      fewest += parameter.presence == Presence::Optional ? 0 : 1;
      most = parameter.presence == Presence::Repeated ? kAnyCount : count;
    }
  }

  std::array<Parameter, kMost> each{};
  uint8_t count = 0;
  uint8_t fewest = 0;
  uint32_t most = 0;
};

// A builtin that calls back, or whose work is not linear in memory, runs in a frame of its own, a turn at a time.
// All its state is in that frame's registers, so the run can stop between any two turns.
// The arguments come first and the other registers start absent. A turn ends by saying what comes next:
enum class Next : uint8_t {
  CallWithOne = 0,  // Call r[kCallee] with the register after it. Its result is in r[kCallee] at the next turn.
  Again = 1,        // The slice is spent, or the fiber has parked.
  CallWithTwo = 2,
  Done = 4,          // The result is in r[kCallee].
  CallWithList = 5,  // Call r[kCallee] with the items of the list after it.
};
// The registers below this one are the builtin's own, for its arguments and its state.
inline constexpr uint32_t kCallee = 11;
inline constexpr uint32_t kSteppedRegisterCount = kCallee + 3;

struct Builtin {
  std::string_view name;
  Parameters parameters;
  std::string_view summary;
  std::string_view example;
  std::string_view exampleResult;  // As it shows inside a list.

  // Set `call`, `step` or `constant`. The arguments have been checked. `call` may begin a long operation: see
  // long_operation.h. A builtin with both `call` and `step` is stepped when it is given a list and at most one more
  // argument.
  Value (*call)(Machine& machine, Arguments arguments) = nullptr;
  Next (*step)(Machine& machine, Value* r) = nullptr;
  double constant = 0;

  bool hasEffects = false;  // Its result depends on more than its arguments, so it is never memoized.
  // If a CallWithList fails, other than by a refusal or a limit, the next turn finds r[kCallee] absent.
  bool catchesFailures = false;
  bool changesArgument = false;
  // Set on every new builtin, so that an MCP tool of this name, which scripts already call, isn't renamed `mcp_NAME`.
  bool yieldsToTools = false;
  Op instruction = Op::CallBuiltin;  // Or one of its own.

  // Whether a call of it is of no use unless something takes its result.
  [[nodiscard]] bool onlyGivesValue() const;
};

struct BuiltinGroup {
  std::string_view title;
  std::span<const Builtin> builtins;
};

// NOLINTBEGIN(bugprone-dynamic-static-initializers): each is defined with a constant.
extern const BuiltinGroup kValueBuiltins;
extern const BuiltinGroup kMathBuiltins;
extern const BuiltinGroup kTextBuiltins;
extern const BuiltinGroup kListBuiltins;
extern const BuiltinGroup kWalkBuiltins;
extern const BuiltinGroup kSetBuiltins;
extern const BuiltinGroup kSortBuiltins;
extern const BuiltinGroup kMeshBuiltins;
extern const BuiltinGroup kJsonBuiltins;
extern const BuiltinGroup kDateBuiltins;
extern const BuiltinGroup kCsvBuiltins;
extern const BuiltinGroup kRegexBuiltins;
extern const BuiltinGroup kAmountBuiltins;
extern const BuiltinGroup kLivingMeshBuiltins;
extern const BuiltinGroup kFiberBuiltins;
extern const BuiltinGroup kRoutingBuiltins;
extern const BuiltinGroup kEngineBuiltins;
// NOLINTEND(bugprone-dynamic-static-initializers)

inline constexpr std::array kBuiltinGroups{
    &kValueBuiltins,  &kMathBuiltins,       &kTextBuiltins,  &kListBuiltins,    &kWalkBuiltins,   &kSetBuiltins,
    &kSortBuiltins,   &kMeshBuiltins,       &kJsonBuiltins,  &kDateBuiltins,    &kCsvBuiltins,    &kRegexBuiltins,
    &kAmountBuiltins, &kLivingMeshBuiltins, &kFiberBuiltins, &kRoutingBuiltins, &kEngineBuiltins,
};
inline constexpr uint32_t kLargestBuiltinGroup = 64;

// Scripts can name all groups but the last.
inline constexpr uint32_t kNamedGroupCount = kBuiltinGroups.size() - 1;
enum class EngineBuiltin : uint8_t { Router, Task };
constexpr Value valueOf(EngineBuiltin builtin) {
  return Value::fromBuiltin(kNamedGroupCount * kLargestBuiltinGroup + static_cast<uint32_t>(builtin));
}

// What the name means as a builtin, which may be a number, or else absent.
Value builtinNamed(std::string_view name);

inline const Builtin& builtinOf(Value value) {
  const uint32_t index = value.builtinIndex();
  return kBuiltinGroups[index / kLargestBuiltinGroup]->builtins[index % kLargestBuiltinGroup];
}

template <typename Visitor>
void forEachBuiltin(Visitor visit) {
  for (const BuiltinGroup* group : std::span(kBuiltinGroups).first(kNamedGroupCount)) {
    for (const Builtin& builtin : group->builtins) visit(builtin);
  }
}

// For an instruction that stands for a call of one builtin. Its operands are the result and then the arguments.
const Builtin& builtinBehind(Op instruction);
constexpr size_t argumentCountOf(Op instruction) { return operandsOf(instruction).size() - 1; }

// "slice(items, from, to?)".
std::string signatureOf(const Builtin& builtin);

// Its signature and its example, as a hint.
std::string usageOf(const Builtin& builtin);

void checkArguments(const Builtin& builtin, Arguments arguments);

[[noreturn]] void raiseLibraryNotLoaded();

// For an argument that would otherwise count as 0. `what` names it.
void requireNotNan(double number, std::string_view what);
// "`f` takes 1 or 2 arguments, but got 3".
std::string wrongCount(std::string_view name, uint32_t fewest, uint32_t most, uint32_t given);

}  // namespace myxo
