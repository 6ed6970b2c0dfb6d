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

 private:
  void meet(const ast::Statement& statement) override {
    if (isInAgent()) statementStarts.insert(statement.span.begin);
    const auto* declared = std::get_if<ast::AgentDeclaration>(&statement.node);
    if (!declared || !isAtTopLevel()) return;
    agents.push_back({std::string(source_.text(declared->name.span)), std::string(source_.text(statement.span))});
  }
  void meet(const ast::Expression&) override {}

  const Source& source_;
};

}  // namespace

std::vector<AgentPart> agentsIn(std::string text) { return PartFinder(Source(std::move(text))).agents; }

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
