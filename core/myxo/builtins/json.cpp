// `to_json` and `from_json`, as RFC 8259 has it. They work on the run's heap so that its limits hold inside them.
#include <charconv>

#include "base/number_text.h"
#include "base/text.h"
#include "base/utf8.h"
#include "myxo/builtins/builtin.h"
#include "myxo/vm/descent.h"
#include "myxo/vm/lists.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/meshes.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

// Side by side: each character that has a short escape, and that escape's letter.
constexpr std::string_view kEscaped = "\"\\\b\f\n\r\t/";
constexpr std::string_view kEscapeLetters = "\"\\bfnrt/";

bool needsEscape(char c) { return static_cast<uint8_t>(c) < 0x20 || c == '"' || c == '\\'; }

void writeString(TextBuilder& out, std::string_view text) {
  out.heap().budget().spend(text.size() / 16);
  out.append('"');
  for (const char c : text) {
    if (!needsEscape(c)) {
      out.append(c);
    } else if (const size_t known = kEscaped.find(c); known != std::string_view::npos) {
      out.append('\\');
      out.append(kEscapeLetters[known]);
    } else {
      out.append(c < 0x10 ? "\\u000" : "\\u001");
      out.append("0123456789abcdef"[c & 0xF]);
    }
  }
  out.append('"');
}

void write(TextBuilder& out, Value value, const Descent* outer) {
  out.heap().budget().spend(1);
  if (!isPlainData(value, Numbers::FiniteOnly)) {
    raiseNotData(value, outer, "the argument of `to_json`");
  }
  if (value.isNumber()) return print(out, value);
  if (value.isString()) return writeString(out, value.string()->view());
  if (value.isVoid()) return out.append("null");
  if (value.isBool()) return out.append(value.isLive() ? "true" : "false");

  Descent descent(value, outer);
  uint32_t count = 0;
  const auto writeItem = [&](const String* key, Value item) {
    descent.moveTo(key ? Value(key) : Value::fromCount(count));
    if (count++ > 0) out.append(',');
    if (key) {
      writeString(out, key->view());
      out.append(':');
    }
    write(out, item, &descent);
  };
  out.append(value.isList() ? '[' : '{');
  if (value.isList()) {
    for (const Value item : value.list()->view()) writeItem(nullptr, item);
  } else {
    forEachEntry(*value.mesh(), [&](const String& key, Value item) { writeItem(&key, item); });
  }
  out.append(value.isList() ? ']' : '}');
}

class Reader {
 public:
  Reader(Heap& heap, std::string_view text) : heap_(heap), text_(text), rest_(text), keys_(*makeMesh(heap, 0)) {}

  Value document() {
    heap_.budget().spend(text_.size() / 16);
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
    const Value whole = value(0);
    skipBlanks();
    if (!rest_.empty()) failExpecting("the end of the text");
    return whole;
  }

 private:
  // Records repeat their keys, and each copy would count as memory.
  static constexpr uint32_t kMostSharedKeys = 256;

  [[noreturn]] void failExpecting(std::string_view wanted) const {
    const uint32_t place = utf8::length(text_.substr(0, text_.size() - rest_.size()));
    raise("bad-json",
          concat({"`from_json` expected ", wanted, " at index ", place, ", but found ",
                  rest_.empty() ? "the end" : quote(utf8::prefix(rest_, 12))}),
          R"(JSON looks like {"name": "text", "list": [1.5, true, null]})");
  }

  void skipBlanks() {
    while (!rest_.empty() && (rest_[0] == ' ' || rest_[0] == '\n' || rest_[0] == '\r' || rest_[0] == '\t')) {
      rest_.remove_prefix(1);
    }
  }

  bool accept(std::string_view token) {
    skipBlanks();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  Value value(uint32_t depth) {
    heap_.budget().spend(1);
    if (accept("\"")) {
      TextBuilder text(heap_);
      return readString(text).finish();
    }
    if (accept("[")) return list(depth + 1);
    if (accept("{")) return mesh(depth + 1);
    if (accept("true")) return Value::fromBool(true);
    if (accept("false")) return Value::fromBool(false);
    return accept("null") ? Value() : number();
  }

  Value list(uint32_t depth) {
    if (depth > kMaxDataDepth) raiseTooDeep();
    List* items = makeList(heap_, 0);
    if (accept("]")) return items;
    do push(heap_, *items, value(depth));
    while (accept(","));
    if (!accept("]")) failExpecting("`,` or `]`");
    return items;
  }

  Value mesh(uint32_t depth) {
    if (depth > kMaxDataDepth) raiseTooDeep();
    Mesh* entries = makeMesh(heap_, 0);
    if (accept("}")) return entries;
    do {
      const String& name = key();
      if (!accept(":")) failExpecting("`:`");
      set(heap_, *entries, name, value(depth));
    } while (accept(","));
    if (!accept("}")) failExpecting("`,` or `}`");
    return entries;
  }

  const String& key() {
    if (!accept("\"")) failExpecting("a key in double quotes");
    TextBuilder text(heap_);
    if (const Mesh::Entry* seen = find(heap_.budget(), keys_, readString(text).view())) return *seen->key.string();
    const String& name = *text.finish();
    if (keys_.size < kMostSharedKeys) add(heap_, keys_, name, {});
    return name;
  }

  Value number() {
    size_t size = rest_.starts_with('-') ? 1 : 0;
    const size_t whole = digitCount(rest_.substr(size));
    if (whole == 0 || (whole > 1 && rest_[size] == '0')) failExpecting("a value");
    size += whole;
    if (rest_.substr(size).starts_with('.')) {
      if (const size_t decimals = digitCount(rest_.substr(size + 1)); decimals > 0) size += 1 + decimals;
    }
    size += exponentSize(rest_.substr(size));
    const double parsed = parseDecimal(rest_.substr(0, size));
    rest_.remove_prefix(size);
    return parsed;
  }

  // From after the opening quote.
  TextBuilder& readString(TextBuilder& out) {
    while (true) {
      const auto plain = static_cast<size_t>(std::ranges::find_if(rest_, needsEscape) - rest_.begin());
      out.append(rest_.substr(0, plain));
      rest_.remove_prefix(plain);
      if (!rest_.starts_with('\\')) break;
      readEscape(out);
    }
    if (!rest_.starts_with('"')) failExpecting("`\"` to end the string");
    rest_.remove_prefix(1);
    return out;
  }

  void readEscape(TextBuilder& out) {
    if (const size_t known = rest_.size() > 1 ? kEscapeLetters.find(rest_[1]) : std::string_view::npos;
        known != std::string_view::npos) {
      out.append(kEscaped[known]);
      rest_.remove_prefix(2);
      return;
    }
    char32_t point = peekUnit();
    rest_.remove_prefix(6);
    if (point >> 10 == 0xD800 >> 10 && rest_.starts_with("\\u") && peekUnit() >> 10 == 0xDC00 >> 10) {
      point = 0x10000 + ((point & 0x3FF) << 10 | (peekUnit() & 0x3FF));
      rest_.remove_prefix(6);
    }
    std::string encoded;
    utf8::append(encoded, point >> 11 == 0xD800 >> 11 ? utf8::kReplacement : point);
    out.append(encoded);
  }

  // The UTF-16 unit of the `\uXXXX` that comes next.
  [[nodiscard]] char32_t peekUnit() const {
    uint16_t unit = 0;
    if (rest_.size() < 6 || rest_[1] != 'u' ||
        std::from_chars(&rest_[2], &rest_[5] + 1, unit, 16).ptr != &rest_[5] + 1) {
      failExpecting(R"(an escape such as \n or \u00e9)");
    }
    return unit;
  }

  Heap& heap_;
  std::string_view text_;
  std::string_view rest_;
  Mesh& keys_;
};

Value toJson(Machine& machine, Arguments arguments) {
  TextBuilder out(machine.heap);
  write(out, arguments[0], nullptr);
  return out.finish();
}

Value fromJson(Machine& machine, Arguments arguments) {
  return Reader(machine.heap, arguments[0].string()->view()).document();
}

constexpr std::array kRows{
    Builtin{.name = "to_json",
            .parameters = {{"data", kAnyValue}},
            .summary = "Compact JSON. An agent, a cycle, `NaN` or `Infinity` is an error.",
            .example = "to_json([1, live, void])",
            .exampleResult = R"("[1,true,null]")",
            .call = toJson},
    Builtin{.name = "from_json",
            .parameters = {{"text", kString}},
            .summary = "The data that the JSON text stands for. `null` is `void`.",
            .example = R"(from_json("[1, null]"))",
            .exampleResult = "[1, void]",
            .call = fromJson},
};

}  // namespace

constinit const BuiltinGroup kJsonBuiltins{"JSON", kRows};

}  // namespace myxo
