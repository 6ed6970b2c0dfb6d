#include "myxo/compiler/script.h"

#include "myxo/compiler/compiler.h"
#include "myxo/syntax/parse.h"

namespace myxo {

const Program& Script::program(Variant variant) {
  for (const auto& [compiledFor, program] : programs_) {
    if (compiledFor == variant) return *program;
  }
  const ast::Tree tree = parse(source_, edition_);
  return *programs_.emplace_back(variant, Compiler(tree, variant).run()).second;
}

}  // namespace myxo
