// describe.h: puts a name's meaning into words, for a hover or a completion.
#pragma once

#include <string>
#include <string_view>

#include "myxo/bytecode/builtin.h"
#include "myxo/editor/symbols.h"
#include "myxo/syntax/bounds.h"

namespace myxo::editor {

struct Description {
  std::string name;
  Kind kind = Kind::Variable;
  std::string signature;  // Myxo, or close to it.
  std::string summary;    // Paragraphs of plain text, with code in backticks.
  std::string example;
};

// A capability as its host describes it.
struct Grant {
  std::string name;
  std::string signature;
  std::string summary;
  Bounds ceilings;
  bool isUnsafe = false;
  bool needsApproval = false;
};

Description describe(const Builtin& builtin);
Description describe(const SymbolTable& symbols, const Declaration& declaration);
// `need` is the text of the file's own declaration. There must be that, or a grant.
Description describeCapability(std::string_view name, const Grant* grant, std::string_view need);
Description describeHostData(std::string_view name);
// `word` must be in the glossary.
Description describeKeyword(std::string_view word);
Description describeType(std::string_view name);

// A declaration's head on one line, cut short if it is long.
std::string headOf(const SymbolTable& symbols, const Declaration& declaration);

}  // namespace myxo::editor
