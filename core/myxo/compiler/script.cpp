#include "myxo/compiler/script.h"

#include "myxo/compiler/compiler.h"
#include "myxo/syntax/parse.h"

namespace myxo {
namespace {

void reportLastExpression(ast::Block& body) {
  if (body.statements.empty()) return;
  auto& last = body.statements.back().node;
  if (auto* value = std::get_if<ast::Expression>(&last)) {
    last = ast::Report{std::make_unique<ast::Expression>(std::move(*value))};
  }
}

}  // namespace

const Program& Script::program(Variant variant, CompileMeter::Check check) {
  for (const auto& [compiledFor, program] : programs_) {
    if (compiledFor == variant || language_) return *program;
  }
  CompileMeter meter(std::move(check));
  if (language_) return *programs_.emplace_back(variant, language_->compile(source_, meter)).second;
  ast::Tree tree = parse(source_, meter);
  if (variant.isEntry) reportLastExpression(tree.body);
  return *programs_.emplace_back(variant, Compiler(tree, variant, meter).run()).second;
}

}  // namespace myxo
