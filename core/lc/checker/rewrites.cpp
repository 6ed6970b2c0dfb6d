#include "lc/checker/rewrites.h"

#include <utility>
#include <vector>

#include "base/json_text.h"
#include "base/source.h"
#include "base/text.h"
#include "lc/checker/module.h"
#include "lc/syntax/lexer.h"

namespace myxo::lc {

std::string renamed(std::string text, std::string_view name) {
  const Source source(std::move(text));
  std::vector<Diagnostic> ignored;
  const std::vector<Token> tokens = tokenize(source, ignored);
  std::string result;
  size_t copied = 0;
  // The name is a file's second word, and after that is meant only in `Name.spec`.
  for (size_t i = 1; i + 2 < tokens.size(); ++i) {
    const bool isMeant = i == 1 || (tokens[i + 1].text == "." && tokens[i + 2].text == "spec");
    if (!isMeant || tokens[i].kind != Token::Kind::Word || tokens[i].text != tokens[1].text) continue;
    result += concat({source.text().substr(copied, tokens[i].span.begin - copied), name});
    copied = tokens[i].span.end;
  }
  return concat({result, source.text().substr(copied)});
}

std::string evaluatingFlow(std::string specText, std::string_view checkout) {
  const Module module(std::move(specText), "", std::nullopt, {});
  const std::string& name = module.contract.name.text;
  return concat({"implement ", name, " using ", json::string(module.contract.group ? module.contract.group->text : ""),
                 R"( { limit iterations 1, time 1h; policy = "local-files-v1"; _spec = freeze()", name,
                 ".spec); _work = checkout(", json::string(checkout),
                 "); _proof = await evaluate(_work, _spec); _verdict = verify(_spec, _proof);",
                 " if (_verdict.status == Pass) { return accept(_work, _proof); } }"});
}

}  // namespace myxo::lc
