// glance.cpp: the Embind surface of syntax/glance.h, for the command line.
#include "myxo/syntax/glance.h"

#include <emscripten/bind.h>

#include <string>
#include <utility>

namespace myxo {
namespace {

bool textIsUnfinished(std::string text, bool isMyxo15) {
  return isUnfinished(Source(std::move(text)), isMyxo15 ? Edition::Myxo15 : Edition::Myxo20);
}

bool textHasTests(std::string text) { return hasTests(Source(std::move(text))); }

}  // namespace

EMSCRIPTEN_BINDINGS(glance) {
  emscripten::function("isUnfinished(source, isMyxo15)", textIsUnfinished);
  emscripten::function("hasTests(source)", textHasTests);
}

}  // namespace myxo
