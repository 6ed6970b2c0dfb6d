#include "myxo/syntax/source_queries.h"

#include <utility>

#include "myxo/syntax/parse.h"
#include "myxo/syntax/parser.h"

namespace myxo {

bool isUnfinished(const Source& source) {
  if (source.text().size() > kMaxSourceBytes) return false;
  CompileMeter meter;
  Parser parser(source, meter, nullptr);
  try {
    parser.file();
    return false;
  } catch (const Diagnostic& error) {
    const bool wantedMore =
        error.code == "unexpected-token" || error.code == "foreign-syntax" || error.code.starts_with("unclosed");
    return wantedMore && parser.hasRunOut();
  }
}

bool hasTests(const Source& source) {
  Lexer lexer(source.text());
  for (TokenKind kind = lexer.next().kind; kind != TokenKind::End;) {
    const TokenKind before = std::exchange(kind, lexer.next().kind);
    if (before == TokenKind::Test && kind != TokenKind::Colon) return true;  // With a colon it is a mesh's key.
  }
  return false;
}

}  // namespace myxo
