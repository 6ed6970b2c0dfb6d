// writing.cpp: what a model is given to write Myxo with, in the second binary. wasm/ai/grammar.ts is the other end.
#include <emscripten/bind.h>

#include <string>

#include "base/bytes.h"
#include "base/text.h"
#include "myxo/analysis/grammar.h"
#include "myxo/builtins/builtin.h"

namespace myxo {
namespace {

std::string grammar(const std::string& message) {
  ByteReader in(message);
  GrammarOptions options{.allowsModules = in.u8<bool>(), .inCodeBlock = in.u8<bool>()};
  for (uint32_t count = in.u32(); count > 0; --count) options.capabilities.emplace_back(in.text());
  return grammarOf(options);
}

// The list in MYXO_PROMPT.md: a line for each group.
std::string builtinList() {
  std::string list;
  for (const BuiltinGroup* group : std::span(kBuiltinGroups).first(kNamedGroupCount)) {
    list += concat({group->title, ":"});
    for (const Builtin& builtin : group->builtins) list += concat({" ", signatureOf(builtin)});
    list += '\n';
  }
  return list;
}

}  // namespace

EMSCRIPTEN_BINDINGS(writing) {
  emscripten::function("grammar(message)", grammar);
  emscripten::function("builtinList", builtinList);
}

}  // namespace myxo
