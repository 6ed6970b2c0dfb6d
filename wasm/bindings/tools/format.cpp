// format.cpp: the formatter's Embind surface. Results go as JSON in the shapes of wasm/editor/format.ts.
#include "myxo/format/format.h"

#include <emscripten/bind.h>

#include <string>
#include <utility>

#include "base/json_text.h"
#include "base/text.h"
#include "diagnostic_json.h"
#include "myxo/format/migrate.h"

namespace myxo {
namespace {

// With no "source" in the result, its only note is the syntax error.
std::string reformat(std::string text, bool migrates, uint32_t width, bool dropsComments) {
  const Source source(std::move(text));
  const FormatOptions options{width, dropsComments};
  const auto note = [&](const Diagnostic& each) { return diagnosticJson(each, source); };
  try {
    const Migration result = migrates ? migrate(source, options) : Migration{formatAnySpelling(source, options)};
    return json::object({{"source", json::string(result.source)}, {"notes", json::join(result.notes, note)}});
  } catch (const Diagnostic& error) {
    return json::object({{"notes", concat({"[", note(error), "]"})}});
  }
}

}  // namespace

EMSCRIPTEN_BINDINGS(format) { emscripten::function("reformat(source, migrates, width, dropsComments)", reformat); }

}  // namespace myxo
