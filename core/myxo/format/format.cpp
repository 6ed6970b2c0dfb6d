#include "myxo/format/format.h"

#include "myxo/format/printer.h"
#include "myxo/format/words.h"
#include "myxo/syntax/parse.h"

namespace myxo {

std::string formatSource(const Source& source, const FormatOptions& options) {
  const ast::Tree tree = parse(source);
  if (options.dropsComments) {
    return formatSource(Source(format::asFile(format::withoutComments(source.text()))), {options.width});
  }
  return format::asFile(format::layOut(tree, format::wordsOf(source.text())).render(options.width));
}

}  // namespace myxo
