// writing.cpp: what a model is given to write Myxo with, in the second binary. wasm/ai/ has the other end.
#include <emscripten/bind.h>

#include <string>

#include "base/bytes.h"
#include "base/text.h"
#include "myxo/analysis/grammar.h"
#include "myxo/analysis/reply.h"
#include "myxo/builtins/builtin.h"

namespace myxo {
namespace {

std::string grammar(const std::string& message) {
  ByteReader in(message);
  GrammarOptions options{.allowsModules = in.u8<bool>(), .inCodeBlock = in.u8<bool>(), .isReply = in.u8<bool>()};
  for (uint32_t count = in.u32(); count > 0; --count)
    options.capabilities.push_back({std::string(in.text()), in.u32(), in.u32()});
  return grammarOf(options);
}

std::string translateReply(const std::string& message) {
  ByteReader in(message);
  const std::string_view reply = in.text();
  ReplyHost host{.hasLengthKey = in.u8<bool>()};
  for (std::vector<std::string>* names : {&host.capabilities, &host.globals}) {
    for (uint32_t count = in.u32(); count > 0; --count) names->emplace_back(in.text());
  }
  return myxoOfReply(reply, host);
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
