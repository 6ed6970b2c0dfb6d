// `to_json` and `from_json`, as RFC 8259 has it. They work on the run's heap so that its limits hold inside them.

#include "base/json_text.h"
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

void writeString(TextBuilder& out, std::string_view text) {
  out.heap().budget().spend(text.size() / 16);
  json::writeString(out, text);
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
    json::skipBlanks(rest_);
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

  bool accept(std::string_view token) { return json::accept(rest_, token); }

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
    if (json::readString(out, rest_)) return out;
    failExpecting(rest_.starts_with('\\') ? R"(an escape such as \n or \u00e9)" : "`\"` to end the string");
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

constexpr std::array kJsonRows{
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

constinit const BuiltinGroup kJsonBuiltins{"JSON", kJsonRows};

}  // namespace myxo
