#include "lc/targets/myxo_parts.h"

#include <set>
#include <utility>

#include "base/text.h"
#include "myxo/syntax/parse.h"
#include "myxo/syntax/walker.h"

namespace myxo::lc {
namespace {

class PartFinder final : public ast::Walker {
 public:
  explicit PartFinder(const Source& source) : source_(source) {
    try {
      walk(parse(source).body);
    } catch (const Diagnostic&) {
      return;
    }
  }

  std::vector<AgentPart> agents;
  std::set<uint32_t> statementStarts;
  std::set<std::string> woven;
  bool exposes = false;

 private:
  void meet(const ast::Statement& statement) override {
    if (isInAgent()) statementStarts.insert(statement.span.begin);
    exposes = exposes || std::holds_alternative<ast::Expose>(statement.node);
    if (const auto* weave = std::get_if<ast::Weave>(&statement.node)) {
      if (const auto* path = weave->path.as<ast::Literal>()) woven.insert(std::get<std::string>(path->value));
    }
    const auto* declared = std::get_if<ast::AgentDeclaration>(&statement.node);
    if (!declared || !isAtTopLevel()) return;
    agents.push_back({std::string(source_.text(declared->name.span)), std::string(source_.text(statement.span))});
  }
  void meet(const ast::Expression&) override {}

  const Source& source_;
};

}  // namespace

std::vector<AgentPart> agentsIn(std::string text) { return PartFinder(Source(std::move(text))).agents; }

std::string withAgentsExposed(const std::string& path, std::string text, std::string tests) {
  const std::set<std::string> woven = PartFinder(Source(std::move(tests))).woven;
  const Source source(text);
  const PartFinder module(source);
  if (module.exposes || module.agents.empty() || !(woven.contains(path) || woven.contains("./" + path))) return text;
  if (!text.ends_with('\n')) text += '\n';
  for (const AgentPart& agent : module.agents) text += concat({"expose ", agent.name, "\n"});
  return text;
}

std::string tracing(std::string text) {
  const Source source(std::move(text));
  const PartFinder finder(source);
  std::string traced;
  uint32_t copied = 0;
  for (const uint32_t start : finder.statementStarts) {
    traced += concat({source.text().substr(copied, start - copied), "emit \"@", source.line(start), "\"\n"});
    copied = start;
  }
  return concat({traced, source.text().substr(copied)});
}

}  // namespace myxo::lc
