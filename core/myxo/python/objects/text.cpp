#include "myxo/python/objects/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/number_text.h"
#include "base/unicode_classes.h"
#include "base/utf8.h"
#include "myxo/object/describe.h"
#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/python/objects/sorting.h"

namespace myxo::python {
namespace {

void writeQuoted(TextBuilder& out, std::string_view text) {
  out.heap().budget().spend(text.size() / 16);
  const bool hasOnlySingle = text.find('\'') != std::string_view::npos && text.find('"') == std::string_view::npos;
  const char quote = hasOnlySingle ? '"' : '\'';
  out.append(quote);
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    const char32_t point = utf8::decode(text, offset);
    if (const size_t known = std::string_view("\n\r\t\\").find(text[start]);
        known != std::string_view::npos || text[start] == quote) {
      out.append('\\');
      out.append(text[start] == quote ? quote : "nrt\\"[known]);
    } else if (point < 0x80 ? isControl(text[start]) : !isIn(point, CharacterClass::Printable)) {
      out.append(escapeOf(point));
    } else {
      out.append(text.substr(start, offset - start));
    }
  }
  out.append(quote);
}

void writeItems(TextBuilder& out, std::string_view opening, Value iterable, std::string_view closing, Depth depth,
                bool arePairs = false) {
  out.append(opening);
  bool isFirst = true;
  for (Iteration items(out.heap(), iterable); items.next(); isFirst = false) {
    if (!isFirst) out.append(", ");
    writeRepr(out, arePairs ? field(*items, 0) : *items, depth);
    if (!arePairs) continue;
    out.append(": ");
    writeRepr(out, field(*items, 1), depth);
  }
  out.append(closing);
}

// A Counter shows its commonest first, if the counts have an order.
void writeDict(TextBuilder& out, Value dict, Depth depth) {
  Heap& heap = out.heap();
  const Value pairs = makeRecord(heap, Kind::Items, {dict});
  if (isA(dict, Kind::Dict)) return writeItems(out, "{", pairs, "}", depth, true);
  if (isA(dict, Kind::DefaultDict)) {
    out.append("defaultdict(");
    writeRepr(out, field(factoryOf(dict), 0), depth);
    return writeItems(out, ", {", pairs, "})", depth, true);
  }
  if (dict.mesh()->size == 0) return out.append("Counter()");
  List* ranked = listOf(heap, pairs);
  const std::span<const Value> counts = listOf(heap, makeRecord(heap, Kind::Values, {dict}))->view();
  if (std::ranges::all_of(counts, isReal)) sortByKeys(heap, ranked->view(), counts, true);
  writeItems(out, "Counter({", ranked, "})", depth, true);
}

void writeContainer(TextBuilder& out, Value value, Depth depth) {
  const Kind kind = kindOf(value);
  if (Opened::is(value)) {
    if (value.isMesh()) return out.append("{...}");
    if (kind == Kind::List) return out.append("[...]");
    return out.append(kind == Kind::Tuple ? "(...)" : "...");
  }
  const Opened opened(value);
  const std::string name(typeName(value));
  if (value.isMesh()) return writeDict(out, value, depth);
  switch (kind) {
    case Kind::List: return writeItems(out, "[", value, "]", depth);
    case Kind::Tuple: return writeItems(out, "(", value, value.list()->size == 1 ? ",)" : ")", depth);
    case Kind::Set: return lengthOf(value) == 0 ? out.append("set()") : writeItems(out, "{", value, "}", depth);
    case Kind::Range:
      return writeItems(out, "range(",
                        makeTuple(out.heap(), itemsOf(value).first(intOf(field(value, kStep)) == 1 ? 2 : 3)), ")",
                        depth);
    case Kind::Keys:
    case Kind::Values:
    case Kind::Items: return writeItems(out, name + "([", value, "])", depth);
    case Kind::Exception: return writeItems(out, name + "(", field(value, kArguments), ")", depth);
    default: return out.append(concat({"<", name, " object>"}));
  }
}

void writeCallable(TextBuilder& out, Value value) {
  const std::string_view name = nameOfAgent(value);
  switch (kindOf(value)) {
    case Kind::Type: {
      const bool isCollection =
          entityOf(value)->instances == Kind::Counter || entityOf(value)->instances == Kind::DefaultDict;
      const std::string_view module = name == "JSONDecodeError" ? "json.decoder." : "";
      return out.append(concat({"<class '", isCollection ? "collections." : module, name, "'>"}));
    }
    case Kind::Module: return out.append(concat({"<module '", name, "'>"}));
    case Kind::Function: return out.append(concat({"<function ", name, ">"}));
    default: return out.append(name == "Ellipsis" ? "Ellipsis" : concat({"<built-in function ", name, ">"}));
  }
}

}  // namespace

std::string digitsOf(uint64_t magnitude, int base) {
  std::array<char, 64> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), magnitude, base).ptr};
}

std::string escapeOf(char32_t codePoint) {
  const size_t kind = (codePoint >= 0x100 ? 1 : 0) + (codePoint >= 0x10000 ? 1 : 0);
  const std::string digits = digitsOf(codePoint, 16);
  return std::string{'\\', "xuU"[kind]}.append((size_t{2} << kind) - digits.size(), '0').append(digits);
}

std::string reprOfFloat(double number) {
  if (std::isnan(number)) return "nan";
  const std::string sign = std::signbit(number) ? "-" : "";
  if (std::isinf(number) || number == 0) return sign + (number == 0 ? "0.0" : "inf");
  const auto [significant, exponent] = shortestDecimal(std::fabs(number));
  std::string digits = digitsOf(significant, 10);
  const int point = static_cast<int>(digits.size()) + exponent;
  if (point > 16 || point < -3) {
    if (digits.size() > 1) digits.insert(1, ".");
    return concat({sign, digits, point > 0 ? "e+" : "e-", std::abs(point - 1) < 10 ? "0" : "", std::abs(point - 1)});
  }
  if (exponent >= 0) return sign + digits.append(exponent, '0') + ".0";
  return sign + (point > 0 ? digits.insert(point, ".") : "0." + digits.insert(0, -point, '0'));
}

void writeRepr(TextBuilder& out, Value value, Depth depth) {
  refuseIfSealed(value);
  switch (kindOf(value)) {
    case Kind::None: return out.append("None");
    case Kind::Bool: return out.append(value.isLive() ? "True" : "False");
    case Kind::Int: return out.append(std::to_string(intOf(value)));
    case Kind::Float: return out.append(reprOfFloat(value.number()));
    case Kind::Str: return writeQuoted(out, value.string()->view());
    default: return value.isContainer() ? writeContainer(out, value, depth.deeper()) : writeCallable(out, value);
  }
}

void writeStr(TextBuilder& out, Value value, Depth depth) {
  if (value.isString()) return out.append(value.string()->view());
  if (!isA(value, Kind::Exception)) return writeRepr(out, value, depth);
  const Value arguments = field(value, kArguments);
  if (arguments.list()->size > 1) writeRepr(out, arguments, depth);
  if (arguments.list()->size == 1)
    (errorOf(value) == Error::KeyError ? writeRepr : writeStr)(out, field(arguments, 0), depth.deeper());
}

const String* strOf(Heap& heap, Value value) {
  if (value.isString()) return value.string();
  TextBuilder text(heap);
  writeStr(text, value);
  return text.finish();
}

std::string brief(Heap& heap, Value value) {
  TextBuilder text(heap);
  writeRepr(text, value);
  return std::string(utf8::prefix(text.view(), 200));
}

}  // namespace myxo::python
