#include "myxo/format/format.h"

#include "myxo/format/printer.h"
#include "myxo/format/respell.h"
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

std::string formatAnySpelling(const Source& source, const FormatOptions& options) {
  try {
    return formatSource(source, options);
  } catch (const Diagnostic& error) {
    if (error.code != "foreign-syntax") throw;
    try {
      return formatSource(Source(respell(source.text())), options);
    } catch (const Diagnostic&) {
      throw Diagnostic(error);  // Its place is in the source that the caller has.
    }
  }
}

}  // namespace myxo
