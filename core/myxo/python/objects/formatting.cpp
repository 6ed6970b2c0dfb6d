#include "myxo/python/objects/formatting.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/number_text.h"
#include "base/utf8.h"
#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/format_spec.h"
#include "myxo/python/objects/items.h"
#include "myxo/python/objects/text.h"

namespace myxo::python {
namespace {

// Takes the first character if it is one of these. Otherwise it gives 0.
char takeOneOf(std::string_view& rest, std::string_view choices) {
  if (rest.empty() || choices.find(rest[0]) == std::string_view::npos) return 0;
  const char taken = rest[0];
  rest.remove_prefix(1);
  return taken;
}

Layout layoutOf(std::string_view rest, Value value) {
  constexpr std::string_view kAlignments = "<>=^";
  const std::string_view whole = rest;
  Layout layout;
  const std::string_view first = utf8::prefix(rest, 1);
  const bool hasFill = rest.size() > first.size() && kAlignments.find(rest[first.size()]) != std::string_view::npos;
  if (hasFill) rest.remove_prefix((layout.fill = first).size());
  layout.alignment = takeOneOf(rest, kAlignments);
  layout.sign = takeOneOf(rest, "+- ");
  layout.dropsNegativeZero = takeOneOf(rest, "z");
  layout.isAlternate = takeOneOf(rest, "#");
  if (!hasFill && takeOneOf(rest, "0")) {
    layout.fill = "0";
    if (!layout.alignment && !value.isString()) layout.alignment = '=';
  }
  layout.width = takeCount(rest);
  layout.grouping = takeOneOf(rest, ",_");
  if (takeOneOf(rest, ".")) {
    layout.precision = takeCount(rest);
    if (takeOneOf(rest, ",_")) failUnsupported("grouping a fraction", "put the `,` before the `.`");
    if (layout.precision < 0) fail(Error::ValueError, {"Format specifier missing precision"});
  }
  if (rest.size() > 1)
    fail(Error::ValueError,
         {"Invalid format specifier '", abbreviate(whole), "' for object of type '", typeName(value), "'"});
  layout.type = rest.empty() ? '\0' : rest[0];
  return layout;
}

Value converted(Heap& heap, Value value, char conversion) {
  if (conversion == 's') return strOf(heap, value);
  if (conversion == 'a') return asciiOf(heap, value);
  TextBuilder text(heap);
  writeRepr(text, value);
  return text.finish();
}

class Template {
 public:
  Template(std::span<const Value> arguments, const Mesh* keywords) : arguments_(arguments), keywords_(keywords) {}

  void write(TextBuilder& out, std::string_view rest, bool isNested = false) {
    out.heap().budget().spend(rest.size() / 8);
    while (!rest.empty()) {
      const char c = rest[0];
      rest.remove_prefix(1);
      if ((c != '{' && c != '}') || takeOneOf(rest, {&c, 1})) {
        out.append(c);
        continue;
      }
      size_t size = 0;
      for (int depth = 1; size < rest.size() && (depth += (rest[size] == '{') - (rest[size] == '}')) > 0;) ++size;
      if (c == '}' || size == rest.size())
        fail(Error::ValueError, {"Single '", std::string_view(&c, 1), "' encountered in format string"});
      writeField(out, rest.substr(0, size), isNested);
      rest.remove_prefix(size + 1);
    }
  }

 private:
  void writeField(TextBuilder& out, std::string_view rest, bool isNested) {
    Heap& heap = out.heap();
    heap.budget().spend(1);
    Value value = argument(heap, takeUntil(rest, ".[!:"));
    while (takeOneOf(rest, "[")) {
      std::string_view key = takeUntil(rest, "]");
      if (!takeOneOf(rest, "]")) fail(Error::ValueError, {"expected '}' before end of string"});
      value = getItem(heap, value,
                      !key.empty() && digitCount(key) == key.size() ? smallInt(takeCount(key)) : makeString(heap, key));
      if (value.isAbsent()) failUnsupported("a defaultdict's missing key in a template", "use an f-string");
    }
    if (rest.starts_with('.')) failUnsupported("an attribute in a template", "use an f-string");
    if (takeOneOf(rest, "!")) {
      const char conversion = takeOneOf(rest, "rsa");
      if (!conversion) fail(Error::ValueError, {"Unknown conversion specifier"});
      value = converted(heap, value, conversion);
    }
    if (!rest.empty() && !takeOneOf(rest, ":")) fail(Error::ValueError, {"expected ':' after conversion specifier"});
    if (isNested && rest.find('{') != std::string_view::npos)
      fail(Error::ValueError, {"Max string recursion exceeded"});
    TextBuilder specification(heap);
    write(specification, rest, true);
    writeFormatted(out, value, specification.view());
  }

  static std::string_view takeUntil(std::string_view& rest, std::string_view stops) {
    const std::string_view taken = rest.substr(0, rest.find_first_of(stops));
    rest.remove_prefix(taken.size());
    return taken;
  }

  Value argument(Heap& heap, std::string_view name) {
    if (digitCount(name) < name.size()) {
      const Value key = makeString(heap, name);
      const Mesh::Entry* entry = keywords_ ? findEntry(heap, *keywords_, key) : nullptr;
      if (!entry) failMissingKey(heap, key);
      return entry->value;
    }
    if (isAutomatic_.value_or(name.empty()) != name.empty())
      fail(Error::ValueError, {"cannot switch between automatic and manual field numbering"});
    isAutomatic_ = name.empty();
    const int64_t index = name.empty() ? taken_++ : takeCount(name);
    if (index >= std::ssize(arguments_))
      fail(Error::IndexError, {"Replacement index ", index, " out of range for positional args tuple"});
    return arguments_[index];
  }

  std::span<const Value> arguments_;
  const Mesh* keywords_;
  int64_t taken_ = 0;
  std::optional<bool> isAutomatic_;
};

void writeDirective(TextBuilder& out, Value value, Layout layout) {
  const std::string_view type(&layout.type, 1);
  const auto isType = [&](std::string_view types) { return types.find(type) != std::string_view::npos; };
  if (isType("src") || isType("a")) {
    layout.fill = " ";
    if (layout.alignment != '<') layout.alignment = '>';
    if (!isType("c")) return layOutText(out, converted(out.heap(), value, layout.type).string()->view(), layout);
    layout.precision = -1;
    if (value.isString() && value.string()->length == 1) return layOutText(out, value.string()->view(), layout);
  }
  if (isType("eEfFgG")) return layOutFloat(out, realOf(value), layout);
  if (!isType("diuoxXc")) fail(Error::ValueError, {"unsupported format character"});
  if (isType("diu") && isFloat(value)) value = intFromFloat(out.heap(), std::trunc(value.number()));
  if (!isInt(value))
    fail(Error::TypeError, {"%", type, " format: ", isType("diu") ? "a real number" : "an integer",
                            " is required, not ", typeName(value)});
  layOutInt(out, intOf(value), layout);
}

}  // namespace

void writeFormatted(TextBuilder& out, Value value, std::string_view specification) {
  if (specification.empty()) return writeStr(out, value);
  if (!value.isString() && !isReal(value))
    fail(Error::TypeError, {"unsupported format string passed to ", typeName(value), ".__format__"});
  const Layout layout = layoutOf(specification, value);
  const auto isType = [&](std::string_view types) { return types.find(layout.type) != std::string_view::npos; };
  const auto require = [](bool isAllowed, std::string_view problem) {
    if (!isAllowed) fail(Error::ValueError, {problem});
  };
  require(!layout.grouping || !(value.isString() || isType(layout.grouping == ',' ? "bcnoxX" : "cn")),
          "Cannot specify grouping with this type");
  if (value.isString() && (!layout.type || isType("s"))) {
    require(!layout.sign && !layout.isAlternate && !layout.dropsNegativeZero && layout.alignment != '=',
            "Sign not allowed in string format specifier");
    return layOutText(out, value.string()->view(), layout);
  }
  if (isInt(value) && (!layout.type || isType("bcdnoxX"))) {
    require(layout.precision < 0, "Precision not allowed in integer format specifier");
    require(!layout.dropsNegativeZero && !(isType("c") && (layout.sign || layout.isAlternate)),
            "Sign not allowed with this integer format specifier");
    return layOutInt(out, intOf(value), layout);
  }
  if (!value.isString() && (!layout.type || isType("eEfFgGn%"))) return layOutFloat(out, realOf(value), layout);
  fail(Error::ValueError,
       {"Unknown format code '", std::string_view(&layout.type, 1), "' for object of type '", typeName(value), "'"});
}

void writeTemplate(TextBuilder& out, std::string_view pattern, std::span<const Value> arguments, const Mesh* keywords) {
  Template(arguments, keywords).write(out, pattern);
}

Value interpolate(Heap& heap, std::string_view pattern, Value arguments) {
  std::span<const Value> left = isA(arguments, Kind::Tuple) ? itemsOf(arguments) : std::span(&arguments, 1);
  const auto next = [&] {
    if (left.empty()) fail(Error::TypeError, {"not enough arguments for format string"});
    return std::exchange(left, left.subspan(1)).front();
  };
  const bool isMapping = arguments.isMesh() || isA(arguments, Kind::List) || isA(arguments, Kind::Range);
  TextBuilder out(heap);
  heap.budget().spend(pattern.size() / 4);
  while (!pattern.empty()) {
    const char c = pattern[0];
    pattern.remove_prefix(1);
    if (c != '%' || takeOneOf(pattern, "%")) {
      out.append(c);
      continue;
    }
    Value value = Value::absent();
    if (takeOneOf(pattern, "(")) {
      if (!isMapping) fail(Error::TypeError, {"format requires a mapping"});
      const size_t size = pattern.find(')');
      if (size == std::string_view::npos) fail(Error::ValueError, {"incomplete format key"});
      value = getItem(heap, arguments, makeString(heap, pattern.substr(0, size)));
      if (value.isAbsent()) failUnsupported("a defaultdict's missing key in a template", "use an f-string");
      pattern.remove_prefix(size + 1);
    }
    Layout layout;
    bool isZeroFilled = false;
    while (const char flag = takeOneOf(pattern, "-+ #0")) {
      if (flag == '-') layout.alignment = '<';
      if (flag == '+' || (flag == ' ' && !layout.sign)) layout.sign = flag;
      layout.isAlternate = layout.isAlternate || flag == '#';
      isZeroFilled = isZeroFilled || flag == '0';
    }
    const auto count = [&] {
      return takeOneOf(pattern, "*") ? std::clamp<int64_t>(intOf(next()), -INT32_MAX, INT32_MAX)
                                     : std::max<int64_t>(0, takeCount(pattern));
    };
    layout.width = count();
    if (layout.width < 0) layout.alignment = '<';
    layout.width = std::abs(layout.width);
    if (takeOneOf(pattern, ".")) layout.precision = std::max<int64_t>(0, count());
    if (isZeroFilled && !layout.alignment) {
      layout.fill = "0";
      layout.alignment = '=';
    }
    takeOneOf(pattern, "hlL");
    if (pattern.empty()) fail(Error::ValueError, {"incomplete format"});
    layout.type = pattern[0];
    pattern.remove_prefix(1);
    writeDirective(out, value.isAbsent() ? next() : value, layout);
  }
  if (!left.empty() && !isMapping) fail(Error::TypeError, {"not all arguments converted during string formatting"});
  return out.finish();
}

const String* asciiOf(Heap& heap, Value value) {
  const std::string_view text = converted(heap, value, 'r').string()->view();
  heap.budget().spend(text.size() / 8);
  TextBuilder out(heap);
  for (size_t offset = 0; offset < text.size();) {
    const char32_t point = utf8::decode(text, offset);
    point < 0x80 ? out.append(static_cast<char>(point)) : out.append(escapeOf(point));
  }
  return out.finish();
}

}  // namespace myxo::python
