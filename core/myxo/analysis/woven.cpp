#include "myxo/analysis/woven.h"

#include <algorithm>

#include "base/text.h"
#include "myxo/syntax/parse.h"
#include "myxo/syntax/walker.h"

namespace myxo {
namespace {

class ModuleStatements final : public ast::Walker {
 public:
  explicit ModuleStatements(const ast::Tree& tree) { walk(tree.body); }

  std::vector<const ast::Weave*> weaves;
  std::vector<const ast::Expose*> exposures;

 private:
  void meet(const ast::Statement& statement) override {
    if (const auto* weave = std::get_if<ast::Weave>(&statement.node)) weaves.push_back(weave);
    if (const auto* expose = std::get_if<ast::Expose>(&statement.node)) exposures.push_back(expose);
  }
  void meet(const ast::Expression& /*expression*/) override {}
};

// False if the module's names can't be known.
bool addExposed(const ast::Weave& weave, const std::string& path, const Host& host, WovenNames& names,
                std::vector<Diagnostic>& found) {
  const auto module = std::ranges::find(host.modules, path, &WovenSource::path);
  if (module == host.modules.end()) {
    found.push_back({"module-not-loaded", weave.path.span, concat({quote(path), " could not be loaded"}),
                     "a path is relative to the file that weaves it, and ends in `.myx`", Severity::Warning});
    return false;
  }
  const Source source(module->source);
  try {
    const ast::Tree tree = parse(source);
    if (weave.alias) return true;
    for (const ast::Expose* expose : ModuleStatements(tree).exposures) names.emplace(tree.text(expose->name));
    return true;
  } catch (Diagnostic& error) {
    found.push_back({error.code, weave.path.span,
                     concat({quote(path), ", line ", source.line(error.span.begin), ": ", error.message}),
                     std::move(error.hint)});
    return false;
  }
}

}  // namespace

std::optional<WovenNames> wovenNames(const ast::Tree& tree, const Host& host, std::vector<Diagnostic>& found) {
  WovenNames names;
  std::set<std::pair<std::string_view, bool>> seen;
  bool areKnown = true;
  for (const ast::Weave* weave : ModuleStatements(tree).weaves) {
    const auto* literal = weave->path.as<ast::Literal>();
    const std::string* path = literal && host.listsModules ? std::get_if<std::string>(&literal->value) : nullptr;
    if (path && (found.size() >= kMostDiagnostics || !seen.emplace(*path, weave->alias.has_value()).second)) continue;
    const bool isRead = path && addExposed(*weave, *path, host, names, found);
    areKnown = areKnown && (isRead || weave->alias);
  }
  return areKnown ? std::optional(std::move(names)) : std::nullopt;
}

}  // namespace myxo
