// printer.h: the style: where each construct has its spaces, and where it may break.
#pragma once

#include <span>

#include "myxo/format/layout.h"
#include "myxo/format/words.h"
#include "myxo/syntax/ast.h"

namespace myxo::format {

// The tree says what the words mean, and the words are what is printed. Both must be of one text.
Layout layOut(const ast::Tree& tree, std::span<const Word> words);

}  // namespace myxo::format
