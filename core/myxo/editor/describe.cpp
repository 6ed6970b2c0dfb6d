#include "myxo/editor/describe.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/text.h"
#include "base/utf8.h"
#include "myxo/editor/glossary.h"

namespace myxo::editor {
namespace {

constexpr size_t kLongestHead = 160;

void addParagraph(std::string& text, std::string_view paragraph) {
  if (!paragraph.empty()) addToList(text, paragraph, "\n\n");
}

// The run of whole comment lines that ends just above the declaration. An empty one parts paragraphs.
std::string leadingComment(const SymbolTable& symbols, Span above) {
  std::vector<std::string_view> lines;
  std::string_view rest = symbols.text(above);
  for (size_t end = rest.rfind('\n'); end != std::string_view::npos;) {
    rest = rest.substr(0, end);
    end = rest.rfind('\n');
    const bool followsCode = end == std::string_view::npos && above.begin > 0;
    const std::string_view line = trim(rest.substr(end + 1));
    if (followsCode || !line.starts_with('#') || line.starts_with("#!")) break;
    lines.push_back(trim(line.substr(1)));
  }
  std::ranges::reverse(lines);
  std::string text;
  std::string_view gap;
  for (const std::string_view line : lines) {
    if (!line.empty()) addToList(text, line, gap);
    gap = line.empty() ? "\n\n" : " ";
  }
  return text;
}

std::string ceilingsOf(const Bounds& bounds) {
  const std::array<std::pair<std::string_view, double>, 3> all{
      {{"max", bounds.max}, {"total", bounds.total}, {"per_run", bounds.perRun}}};
  std::string listed;
  for (const auto& [word, ceiling] : all) {
    if (ceiling != kUnbounded) addToList(listed, concat({word, " ", ceiling}));
  }
  return listed.empty() ? "" : concat({"The host's ceilings: `", listed, "`."});
}

}  // namespace

std::string headOf(const SymbolTable& symbols, const Declaration& declaration) {
  const std::string_view head = symbols.text(declaration.head);
  std::string_view shown = utf8::prefix(head, kLongestHead);
  shown = shown.substr(0, shown.find_first_of("\r\n"));
  return concat({shown, shown.size() < head.size() ? " ..." : ""});
}

Description describe(const Builtin& builtin) {
  return {std::string(builtin.name), Kind::Builtin, signatureOf(builtin), std::string(builtin.summary),
          concat({builtin.example, "  # ", builtin.exampleResult})};
}

Description describe(const SymbolTable& symbols, const Declaration& declaration) {
  return {std::string(symbols.text(declaration.name)), declaration.kind, headOf(symbols, declaration),
          leadingComment(symbols, declaration.above)};
}

Description describeCapability(std::string_view name, const Grant* grant, std::string_view need) {
  Description description{std::string(name), Kind::Capability, grant ? grant->signature : concat({name, "(...)"})};
  if (grant) {
    addParagraph(description.summary, grant->summary);
    addParagraph(description.summary, ceilingsOf(grant->ceilings));
    if (grant->needsApproval) addParagraph(description.summary, "Each call waits for approval.");
    if (grant->isUnsafe) addParagraph(description.summary, "It is unsafe: the fence can't see what it does.");
  }
  addParagraph(description.summary, need.empty() ? concat({"To call it, declare it: `needs ", name, "`."})
                                                 : concat({"This file declares `", need, "`."}));
  return description;
}

Description describeHostData(std::string_view name) {
  return {std::string(name), Kind::Variable, std::string(name), "Data that the host provides."};
}

Description describeKeyword(std::string_view word) {
  const Gloss& gloss = *glossOf(word);
  return {std::string(word), Kind::Keyword, std::string(gloss.form), std::string(gloss.summary)};
}

Description describeType(std::string_view name) {
  return {std::string(name), Kind::Type, std::string(name), "A type. It is enforced only under `strict`."};
}

}  // namespace myxo::editor
