// The builtins that make, change and cut lists. Some take a string too.
#include "myxo/object/lists.h"

#include <algorithm>
#include <cmath>

#include "base/utf8.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/object/strings.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/operators.h"

namespace myxo {
namespace {

Value range(Machine& machine, Arguments arguments) {
  const double from = arguments.size() == 2 ? arguments[0].number() : 0;
  const double to = arguments.back().number();
  for (const double bound : {from, to}) requireNotNan(bound, "a bound of `range`");
  // One more than the difference, since rounding may let one more in. No list of 2^32 items fits.
  const auto most = static_cast<uint64_t>(from < to ? std::min(std::ceil(to - from) + 1, 0x1p32) : 0);
  List* numbers = makeList(machine.heap, most);
  while (from + numbers->size < to) push(machine.heap, *numbers, from + numbers->size);
  return numbers;
}

Value pushItem(Machine& machine, Arguments arguments) {
  push(machine.heap, *arguments[0].list(), arguments[1]);
  return arguments[0];
}

Value unshiftItem(Machine& machine, Arguments arguments) {
  unshift(machine.heap, *arguments[0].list(), arguments[1]);
  return arguments[0];
}

template <bool kIsLast>
Value takeEnd(Machine& machine, Arguments arguments) {
  List& list = *arguments[0].list();
  return list.size == 0 ? Value() : removeAt(machine.heap, list, kIsLast ? list.size - 1 : 0);
}

template <int kIndex>
Value itemAt(Machine& machine, Arguments arguments) {
  return getIndex(machine.heap, arguments[0], double{kIndex});
}

uint32_t clampedPlace(double index, uint32_t size) {
  requireNotNan(index, "a place for `slice`");
  const double whole = std::trunc(index);
  return static_cast<uint32_t>(std::clamp<double>(whole < 0 ? whole + size : whole, 0, size));
}

Value slice(Machine& machine, Arguments arguments) {
  const Value subject = arguments[0];
  const uint32_t size = subject.isList() ? subject.list()->size : subject.string()->length;
  const uint32_t from = clampedPlace(arguments[1].number(), size);
  const uint32_t to = arguments.size() == 3 ? std::max(from, clampedPlace(arguments[2].number(), size)) : size;
  if (subject.isString()) return substring(machine.heap, *subject.string(), from, to);
  return makeList(machine.heap, subject.list()->view().subspan(from, to - from));
}

Value reversed(Machine& machine, Arguments arguments) {
  if (arguments[0].isList()) {
    List* copy = makeList(machine.heap, arguments[0].list()->view());
    std::ranges::reverse(copy->view());
    return copy;
  }
  const String& text = *arguments[0].string();
  machine.budget.spend(text.length / 8);
  char* bytes = nullptr;
  const String* copy = makeBlankString(machine.heap, text.size, text.length, bytes);
  for (uint32_t offset = 0; offset < text.size;) {
    const uint32_t width = utf8::width(text.bytes[offset]);
    std::copy_n(text.bytes + offset, width, bytes + (text.size - offset - width));
    offset += width;
  }
  return copy;
}

constexpr Parameter kListToChange{"list", kList};
constexpr Parameter kItemsParameter{"items", kSequence};

constexpr std::array kListRows{
    Builtin{.name = "range",
            .parameters = {{"from", kNumber, Presence::Optional}, {"to", kNumber}},
            .summary = "The numbers from `from`, or 0, up to but not including `to`.",
            .example = "range(2, 5)",
            .exampleResult = "[2, 3, 4]",
            .call = range},
    Builtin{.name = "push",
            .parameters = {kListToChange, {"item", kAnyValue}},
            .summary = "Adds the item at the end, and gives the same list.",
            .example = "push([1], 2)",
            .exampleResult = "[1, 2]",
            .call = pushItem,
            .changesArgument = true,
            .instruction = Op::Push},
    Builtin{.name = "unshift",
            .parameters = {kListToChange, {"item", kAnyValue}},
            .summary = "Adds the item at the front, and gives the same list.",
            .example = "unshift([1], 0)",
            .exampleResult = "[0, 1]",
            .call = unshiftItem,
            .changesArgument = true},
    Builtin{.name = "pop",
            .parameters = {kListToChange},
            .summary = "Removes the last item and gives it, or `void`.",
            .example = "pop([1, 2])",
            .exampleResult = "2",
            .call = takeEnd<true>,
            .changesArgument = true,
            .instruction = Op::Pop},
    Builtin{.name = "shift",
            .parameters = {kListToChange},
            .summary = "Removes the first item and gives it, or `void`.",
            .example = "shift([1, 2])",
            .exampleResult = "1",
            .call = takeEnd<false>,
            .changesArgument = true,
            .instruction = Op::Shift},
    Builtin{.name = "first",
            .parameters = {kItemsParameter},
            .summary = "The first item or character; an error if there is none.",
            .example = "first([4, 5])",
            .exampleResult = "4",
            .call = itemAt<0>},
    Builtin{.name = "last",
            .parameters = {kItemsParameter},
            .summary = "The last item or character; an error if there is none.",
            .example = "last([4, 5])",
            .exampleResult = "5",
            .call = itemAt<-1>},
    Builtin{.name = "slice",
            .parameters = {kItemsParameter, {"from", kNumber}, {"to", kNumber, Presence::Optional}},
            .summary = "A copy of a part of a list or string. A negative place counts from the end.",
            .example = R"(slice("spore", 1, -1))",
            .exampleResult = R"("por")",
            .call = slice},
    Builtin{.name = "reverse",
            .parameters = {kItemsParameter},
            .summary = "A copy of a list or string, back to front.",
            .example = "reverse([1, 2])",
            .exampleResult = "[2, 1]",
            .call = reversed},
};

}  // namespace

constinit const BuiltinGroup kListBuiltins{"Lists", kListRows};

}  // namespace myxo
