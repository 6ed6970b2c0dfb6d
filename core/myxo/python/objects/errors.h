// errors.h: Python's builtin exceptions, and how the engine raises one.
#pragma once

#include <array>
#include <initializer_list>
#include <string_view>

#include "base/text.h"
#include "myxo/object/fault.h"

namespace myxo::python {

// Each has its base, and the `code` that a host sees when the engine raises it.
// clang-format off
#define MYXO_PYTHON_ERRORS(X)                                  \
  X(BaseException,       BaseException,   "fail")              \
  X(Exception,           BaseException,   "fail")              \
  X(CancelledError,      BaseException,   "fiber-stopped")     \
  X(KeyboardInterrupt,   BaseException,   "fail")              \
  X(ArithmeticError,     Exception,       "fail")              \
  X(ZeroDivisionError,   ArithmeticError, "division-by-zero")  \
  X(OverflowError,       ArithmeticError, "overflow")          \
  X(AssertionError,      Exception,       "fail")              \
  X(AttributeError,      Exception,       "no-attribute")      \
  X(ImportError,         Exception,       "fail")              \
  X(LookupError,         Exception,       "fail")              \
  X(IndexError,          LookupError,     "index-range")       \
  X(KeyError,            LookupError,     "missing-key")       \
  X(MemoryError,         Exception,       "fail")              \
  X(NameError,           Exception,       "unknown-name")      \
  X(UnboundLocalError,   NameError,       "unknown-name")      \
  X(OSError,             Exception,       "fail")              \
  X(ConnectionError,     OSError,         "fail")              \
  X(FileNotFoundError,   OSError,         "fail")              \
  X(PermissionError,     OSError,         "fail")              \
  X(TimeoutError,        OSError,         "fail")              \
  X(RuntimeError,        Exception,       "bad-state")         \
  X(NotImplementedError, RuntimeError,    "fail")              \
  X(RecursionError,      RuntimeError,    "data-too-deep")     \
  X(StopIteration,       Exception,       "empty")             \
  X(TypeError,           Exception,       "operand-type")      \
  X(ValueError,          Exception,       "argument-range")    \
  X(JSONDecodeError,     ValueError,      "bad-json")
// clang-format on

#define MYXO_AS_ENUM(name, base, code) name,
enum class Error : uint8_t { MYXO_PYTHON_ERRORS(MYXO_AS_ENUM) };
#undef MYXO_AS_ENUM

struct ErrorClass {
  std::string_view name;
  Error base;
  std::string_view code;
};

#define MYXO_AS_CLASS(name, base, code) ErrorClass{#name, Error::base, code},
inline constexpr std::array kErrorClasses{MYXO_PYTHON_ERRORS(MYXO_AS_CLASS)};
#undef MYXO_AS_CLASS

constexpr const ErrorClass& classOf(Error error) { return kErrorClasses[static_cast<size_t>(error)]; }

constexpr bool derivesFrom(Error error, Error base) {
  while (error != base && error != Error::BaseException) error = classOf(error).base;
  return error == base;
}

// Most are never caught, so the fault's value is only the Error, as an index. A handler makes the object.
Fault faultOf(Error error, std::initializer_list<Piece> message);
[[noreturn]] void fail(Error error, std::initializer_list<Piece> message);
[[noreturn]] void failOverflow();

// Where Python has an answer that this subset lacks. It ends the run, or a handler could turn it into another answer.
[[noreturn]] void failUnsupported(std::string_view what, std::string_view instead);

}  // namespace myxo::python
