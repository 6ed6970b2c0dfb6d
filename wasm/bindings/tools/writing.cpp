// writing.cpp: what a model is given to write Myxo with, in the second binary. wasm/ai/ has the other end.
#include <emscripten/bind.h>

#include <string>

#include "base/text.h"
#include "myxo/analysis/grammar.h"
#include "myxo/analysis/reply.h"
#include "myxo/bytecode/builtin.h"
#include "tools_messages.h"

namespace myxo {
namespace {

std::string grammar(const std::string& message) { return grammarOf(messages::decode<GrammarOptions>(message)); }

std::string translateReply(const std::string& message) {
  const auto [script, host] = messages::decode<messages::ModelReply>(message);
  return myxoOfReply(script, host);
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
  emscripten::function("translateReply(message)", translateReply);
  emscripten::function("grammar(message)", grammar);
  emscripten::function("builtinList", builtinList);
}

}  // namespace myxo
