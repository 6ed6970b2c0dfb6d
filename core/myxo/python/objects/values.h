// values.h: the kinds of Python value, and the fields of those that are records. See object/python_values.h.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "myxo/object/heap.h"
#include "myxo/object/lists.h"
#include "myxo/object/python_values.h"
#include "myxo/object/sealed.h"
#include "myxo/object/strings.h"
#include "myxo/python/objects/errors.h"

namespace myxo::python {

// What every builtin function, type and module is. The rest of it is in builtins/registry.h.
struct Entity : Native {
  Kind kind = Kind::Builtin;
  Kind instances = Kind::None;         // Of a type.
  Error error = Error::BaseException;  // If those are exceptions.
};

inline bool isNative(Value value) { return value.isCallable() && !value.isClosure() && !value.isBuiltin(); }
inline bool isCapability(Value value) { return isNative(value) && value.native()->namer; }
inline const Entity* entityOf(Value value) {
  return isNative(value) && !isCapability(value) ? static_cast<const Entity*>(value.native()) : nullptr;
}

// A capability's result may be any data, so this is true only of work that `await` would leave undone.
bool isUnawaitable(Value value);
inline bool isFromTyping(Value value) { return entityOf(value) && entityOf(value)->name == "_typing"; }
[[noreturn]] void failTyping();

// A large int is an Int here.
Kind kindOf(Value value);
std::string_view nameOf(Kind kind);
std::string_view typeName(Value value);

enum RangeField : uint8_t { kStart, kStop, kStep };
enum MethodField : uint8_t { kFunction, kReceiver };
enum ExceptionField : uint8_t { kError, kArguments, kOrigin };  // The origin is a CaughtFault, or None.
// A generator or a coroutine. A generator's items wait in a list, from which `kTaken` have gone.
enum SuspendedField : uint8_t { kClosure, kResumeAt, kState, kRegisters, kItems, kTaken, kSerial };
enum class State : uint8_t { Suspended, Running, Draining, Finished };

inline Value& field(Value record, uint32_t index) { return record.list()->items[index]; }
inline std::span<Value> itemsOf(Value listOrTuple) { return listOrTuple.list()->view(); }
inline Error errorOf(Value exception) { return static_cast<Error>(field(exception, kError).index()); }
inline State stateOf(Value suspended) { return static_cast<State>(field(suspended, kState).index()); }
inline void setState(Value suspended, State state) {
  field(suspended, kState) = Value::fromIndex(static_cast<uint32_t>(state));
}

// Only for a list that nothing else has seen.
inline Value asKind(Kind kind, List* list) {
  list->flavor = static_cast<uint8_t>(kind);
  return list;
}
Value makeRecord(Heap& heap, Kind kind, std::initializer_list<Value> fields);
inline Value makeTuple(Heap& heap, std::span<const Value> items) { return asKind(Kind::Tuple, makeList(heap, items)); }
Value makeException(Heap& heap, Error error, std::span<const Value> arguments);

// A bool is an int too.
inline bool isInt(Value value) { return isSmallInt(value) || value.isBool() || isA(value, Kind::LargeInt); }
inline bool isReal(Value value) { return value.isNumber() || isInt(value); }
Value makeInt(Heap& heap, int64_t number);
// These raise a TypeError for another kind of value.
int64_t intOf(Value value);
double realOf(Value value);
// `whole` has no fraction. Raises what `int` does if it is out of range.
Value intFromFloat(Heap& heap, double whole);

struct Range {
  explicit Range(Value range);

  [[nodiscard]] int64_t at(uint64_t index) const {
    return static_cast<int64_t>(static_cast<uint64_t>(start) + index * static_cast<uint64_t>(step));
  }

  int64_t start;
  int64_t step;
  uint64_t size = 0;
};

// Walks over data recurse, so each level holds one of these.
class Depth {
 public:
  Depth() = default;
  [[nodiscard]] Depth deeper() const;

 private:
  uint32_t levels_ = 0;
};

// Marks a container for as long as a walk is inside it, which is how the walk knows a cycle.
class Opened {
 public:
  explicit Opened(Value container) : object_(*container.as<Object>()) { object_.isOpen = true; }
  Opened(const Opened&) = delete;
  Opened& operator=(const Opened&) = delete;
  ~Opened() { object_.isOpen = false; }

  static bool is(Value value) { return value.isContainer() && value.as<Object>()->isOpen; }

 private:
  Object& object_;
};

}  // namespace myxo::python
