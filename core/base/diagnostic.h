// diagnostic.h: a fault found in source text. It stays data until something shows it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/source.h"

namespace myxo {

enum class Severity : uint8_t { Error, Warning };

// Past this many, more would help no one, and each costs time to locate and explain.
inline constexpr size_t kMostDiagnostics = 100;

struct Diagnostic {
  std::string_view code;  // Always a literal.
  Span span;
  std::string message;  // What is wrong.
  std::string hint;     // What valid looks like.
  Severity severity = Severity::Error;
};

inline bool hasErrors(std::span<const Diagnostic> diagnostics) {
  return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0;
}

}  // namespace myxo
