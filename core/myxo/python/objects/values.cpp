#include "myxo/python/objects/values.h"

#include <array>
#include <cmath>

namespace myxo::python {

bool isUnawaitable(Value value) {
  const bool holdsWork = isListOrTuple(value) && value.list()->size > 0 &&
                         (isA(field(value, 0), Kind::Coroutine) || isA(field(value, 0), Kind::Task));
  return holdsWork || isA(value, Kind::Generator) || value.isClosure() || isCapability(value);
}

void failTyping() {
  failUnsupported("a name from `typing`, outside an annotation or an alias,",
                  "use `list`, `dict` or another builtin type");
}

Kind kindOf(Value value) {
  if (value.isNumber()) return isSmallInt(value) ? Kind::Int : Kind::Float;
  if (value.isString()) return Kind::Str;
  if (value.isContainer()) return isA(value, Kind::LargeInt) ? Kind::Int : kindOfContainer(value);
  if (value.isPrimitive()) return value.isVoid() ? Kind::None : Kind::Bool;
  if (isSealed(value)) return Kind::Sealed;
  const Entity* entity = entityOf(value);
  return entity ? entity->kind : Kind::Function;
}

std::string_view nameOf(Kind kind) {
  constexpr std::array kNames{"list",
                              "tuple",
                              "set",
                              "range",
                              "int",
                              "dict_keys",
                              "dict_values",
                              "dict_items",
                              "iterator",
                              "generator",
                              "coroutine",
                              "Task",
                              "builtin_function_or_method",
                              "BaseException",
                              "dict",
                              "Counter",
                              "defaultdict",
                              "NoneType",
                              "bool",
                              "int",
                              "float",
                              "str",
                              "sealed",
                              "function",
                              "builtin_function_or_method",
                              "type",
                              "module"};
  static_assert(kNames.size() == static_cast<size_t>(Kind::Module) + 1);
  return kNames[static_cast<size_t>(kind)];
}

std::string_view typeName(Value value) {
  return isA(value, Kind::Exception) ? classOf(errorOf(value)).name : nameOf(kindOf(value));
}

Value makeRecord(Heap& heap, Kind kind, std::initializer_list<Value> fields) {
  return asKind(kind, makeList(heap, std::span(fields.begin(), fields.size())));
}

Value makeException(Heap& heap, Error error, std::span<const Value> arguments) {
  return makeRecord(heap, Kind::Exception,
                    {Value::fromIndex(static_cast<uint32_t>(error)), makeTuple(heap, arguments), {}});
}

Value makeInt(Heap& heap, int64_t number) {
  if (fitsSmallInt(number)) return smallInt(number);
  return makeRecord(heap, Kind::LargeInt, {smallInt(number >> 32), smallInt(number & UINT32_MAX)});
}

int64_t intOf(Value value) {
  if (isSmallInt(value)) return smallIntOf(value);
  if (value.isBool()) return value.isLive() ? 1 : 0;
  if (isA(value, Kind::LargeInt)) return smallIntOf(field(value, 0)) << 32 | smallIntOf(field(value, 1));
  fail(Error::TypeError, {"'", typeName(value), "' object cannot be interpreted as an integer"});
}

double realOf(Value value) {
  if (isFloat(value)) return value.number();
  if (!isInt(value)) fail(Error::TypeError, {"must be real number, not ", typeName(value)});
  return static_cast<double>(intOf(value));
}

Value intFromFloat(Heap& heap, double whole) {
  if (std::isnan(whole)) fail(Error::ValueError, {"cannot convert float NaN to integer"});
  if (std::isinf(whole)) fail(Error::OverflowError, {"cannot convert float infinity to integer"});
  if (whole < -0x1p63 || whole >= 0x1p63) failOverflow();
  return makeInt(heap, static_cast<int64_t>(whole));
}

Range::Range(Value range) : start(intOf(field(range, kStart))), step(intOf(field(range, kStep))) {
  const int64_t stop = intOf(field(range, kStop));
  const auto distance = [](int64_t low, int64_t high) {
    return static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
  };
  if (step > 0 && start < stop) size = (distance(start, stop) - 1) / distance(0, step) + 1;
  if (step < 0 && start > stop) size = (distance(stop, start) - 1) / distance(step, 0) + 1;
}

Depth Depth::deeper() const {
  if (levels_ == kMaxDataDepth) fail(Error::RecursionError, {"this data is nested more than ", kMaxDataDepth, " deep"});
  Depth next;
  next.levels_ = levels_ + 1;
  return next;
}

}  // namespace myxo::python
