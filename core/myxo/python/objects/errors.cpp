#include "myxo/python/objects/errors.h"

namespace myxo::python {

Fault faultOf(Error error, std::initializer_list<Piece> message) {
  const std::string text = concat(message);
  return {.code = classOf(error).code,
          .message = concat({classOf(error).name, text.empty() ? "" : ": ", text}),
          .value = Value::fromIndex(static_cast<uint32_t>(error))};
}

void fail(Error error, std::initializer_list<Piece> message) { throw faultOf(error, message); }

void failOverflow() { fail(Error::OverflowError, {"an int here has at most 64 bits"}); }

void failUnsupported(std::string_view what, std::string_view instead) {
  throw Fault{.code = "unsupported",
              .message = concat({what, " is not in this subset of Python"}),
              .hint = std::string(instead),
              .isFatal = true};
}

}  // namespace myxo::python
