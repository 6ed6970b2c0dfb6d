// ablation.cpp: lets the eval harness cut a construct out of a script. The caller has seen that the script parses.
#include "myxo/analysis/ablation.h"

#include <emscripten/bind.h>

#include <string>

namespace myxo {

EMSCRIPTEN_BINDINGS(ablation) {
  // Empty if the script has none: what is left of one that has is never empty.
  emscripten::function(
      "withoutConstruct(source, construct)", +[](const std::string& source, const std::string& construct) {
        return withoutConstruct(Source(source), construct).value_or("");
      });
}

}  // namespace myxo
