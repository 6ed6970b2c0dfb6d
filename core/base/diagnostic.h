// diagnostic.h: a fault found in source text. It stays data until something shows it.
#pragma once

#include <string>
#include <string_view>

#include "base/source.h"

namespace myxo {

struct Diagnostic {
  std::string_view code;  // Always a literal.
  Span span;
  std::string message;  // What is wrong.
  std::string hint;     // What valid looks like.
};

}  // namespace myxo
