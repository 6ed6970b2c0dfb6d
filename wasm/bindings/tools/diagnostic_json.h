// diagnostic_json.h: a diagnostic as JSON, in the shape of the package's `Diagnostic`.
#pragma once

#include <string>
#include <string_view>

#include "base/diagnostic.h"
#include "base/json_text.h"
#include "base/text.h"

namespace myxo {

inline std::string diagnosticJson(const Diagnostic& diagnostic, const Source& source, std::string_view file = {}) {
  const Position begin = source.position(diagnostic.span.begin);
  const Position end = source.position(diagnostic.span.end);
  return json::object({{"severity", json::string(diagnostic.severity == Severity::Error ? "error" : "warning")},
                       {"code", json::string(diagnostic.code)},
                       {"message", json::string(diagnostic.message)},
                       {"hint", json::stringIfAny(diagnostic.hint)},
                       {"file", json::stringIfAny(file)},
                       {"line", concat({begin.line})},
                       {"column", concat({begin.column})},
                       {"endLine", concat({end.line})},
                       {"endColumn", concat({end.column})},
                       {"excerpt", json::string(source.excerpt(diagnostic.span))}});
}

}  // namespace myxo
