// source_queries.cpp: the Embind surface of syntax/source_queries.h, for the command line.
#include "myxo/syntax/source_queries.h"

#include <emscripten/bind.h>

#include <string>
#include <utility>

namespace myxo {
namespace {

bool textIsUnfinished(std::string text) { return isUnfinished(Source(std::move(text))); }

bool textHasTests(std::string text) { return hasTests(Source(std::move(text))); }

}  // namespace

EMSCRIPTEN_BINDINGS(source_queries) {
  emscripten::function("isUnfinished(source)", textIsUnfinished);
  emscripten::function("hasTests(source)", textHasTests);
}

}  // namespace myxo
