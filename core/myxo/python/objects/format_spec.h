// format_spec.h: how one value is laid out, once its specification or its `%` directive has been read.
#pragma once

#include "myxo/python/objects/values.h"

namespace myxo::python {

struct Layout {
  std::string_view fill = " ";
  char alignment = 0;
  char sign = 0;
  bool dropsNegativeZero = false;
  bool isAlternate = false;
  int64_t width = 0;
  char grouping = 0;
  int64_t precision = -1;
  char type = 0;
};

// Takes the digits that `rest` starts with. Without any it gives -1.
int64_t takeCount(std::string_view& rest);

void layOutText(TextBuilder& out, std::string_view text, const Layout& layout);
// For an int, a precision is the fewest digits.
void layOutInt(TextBuilder& out, int64_t number, const Layout& layout);
void layOutFloat(TextBuilder& out, double number, const Layout& layout);

}  // namespace myxo::python
