// The module `json`, with Python's own layout, numbers and errors.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "base/json_text.h"
#include "base/number_text.h"
#include "base/utf8.h"
#include "myxo/python/builtins/row.h"
#include "myxo/python/objects/comparison.h"
#include "myxo/python/objects/data.h"
#include "myxo/python/objects/dicts.h"
#include "myxo/python/objects/iteration.h"
#include "myxo/python/objects/operators.h"
#include "myxo/python/objects/sorting.h"
#include "myxo/python/objects/text.h"

namespace myxo::python {
namespace {

class Dumper {
 public:
  explicit Dumper(const Call& call)
      : heap_(call.heap),
        out_(call.heap),
        sortsKeys_(isTrue(call.keyword("sort_keys"))),
        isAscii_(call.keyword("ensure_ascii").isVoid() || isTrue(call.keyword("ensure_ascii"))),
        fallback_(call.keyword("default")) {
    if (const Value indent = call.keyword("indent"); !indent.isVoid()) {
      indent_ = call.textOf(indent.isString() ? indent : operate(heap_, Operator::Multiply, call.string(" "), indent));
      comma_ = ",";
    }
    if (call.keyword("separators").isVoid()) return;
    const std::span<const Value> marks = itemsOf(sequenceOf(heap_, call.keyword("separators")));
    if (marks.size() != 2) fail(Error::ValueError, {"separators must be a pair"});
    comma_ = call.textOf(marks[0]);
    colon_ = call.textOf(marks[1]);
  }

  Value run(Value whole) {
    write(whole, {});
    return out_.finish();
  }

 private:
  void write(Value value, Depth depth) {
    if (value.isString()) return writeString(value.string()->view());
    if (value.isMesh() || isListOrTuple(value)) return writeContainer(value, depth.deeper());
    if (isFloat(value) && std::isnan(value.number())) return out_.append("NaN");
    if (isFloat(value) && std::isinf(value.number())) return out_.append(value.number() < 0 ? "-Infinity" : "Infinity");
    if (const String* text = keyAsText(heap_, value)) return out_.append(text->view());
    if (fallback_.isVoid()) fail(Error::TypeError, {"Object of type ", typeName(value), " is not JSON serializable"});
    const Kind made = kindOf(fallback_) == Kind::Type ? entityOf(fallback_)->instances : Kind::None;
    if (made != Kind::Str && made != Kind::List)
      failUnsupported("a `default` other than `str` or `list`", "convert the value first");
    write(made == Kind::Str ? Value(strOf(heap_, value)) : listOf(heap_, value), depth.deeper());
  }

  void writeContainer(Value container, Depth depth) {
    if (Opened::is(container)) fail(Error::ValueError, {"Circular reference detected"});
    const Opened opened(container);
    const bool isDict = container.isMesh();
    const std::span<Value> items = itemsOf(sequenceOf(heap_, container));
    if (isDict && sortsKeys_) sortByKeys(heap_, items, items, false);
    out_.append(isDict ? '{' : '[');
    ++level_;
    for (const Value& item : items) {
      heap_.budget().spend(1);
      if (&item != items.data()) out_.append(comma_);
      startLine();
      if (isDict) writeKey(item);
      write(isDict ? findEntry(heap_, *container.mesh(), item)->value : item, depth);
    }
    --level_;
    if (!items.empty()) startLine();
    out_.append(isDict ? '}' : ']');
  }

  void writeKey(Value key) {
    const String* text = keyAsText(heap_, key);
    if (!text) fail(Error::TypeError, {"keys must be str, int, float, bool or None, not ", typeName(key)});
    writeString(text->view());
    out_.append(colon_);
  }

  void startLine() {
    if (!indent_) return;
    out_.append('\n');
    heap_.budget().spend(level_ / 16);
    for (uint32_t i = 0; i < level_; ++i) out_.append(*indent_);
  }

  void writeString(std::string_view text) {
    const auto writeUnit = [&](uint32_t unit) { out_.append("\\u" + digitsOf(0x10000 + unit, 16).substr(1)); };
    heap_.budget().spend(text.size() / 8);
    out_.append('"');
    for (size_t offset = 0; offset < text.size();) {
      const size_t start = offset;
      const char32_t point = utf8::decode(text, offset);
      if (point < 0x7F || !isAscii_) {
        json::writeEscaped(out_, text.substr(start, offset - start));
      } else {
        if (point > 0xFFFF) writeUnit(0xD7C0 + (point >> 10));
        writeUnit(point > 0xFFFF ? 0xDC00 + (point & 0x3FF) : point);
      }
    }
    out_.append('"');
  }

  Heap& heap_;
  TextBuilder out_;
  bool sortsKeys_;
  bool isAscii_;
  Value fallback_;
  std::optional<std::string_view> indent_;
  std::string_view comma_ = ", ";
  std::string_view colon_ = ": ";
  uint32_t level_ = 0;
};

class Loader {
 public:
  Loader(Heap& heap, std::string_view text) : heap_(heap), text_(text), rest_(text), keys_(*makeMesh(heap, 0)) {}

  Value run() {
    heap_.budget().spend(text_.size() / 16);
    const Value whole = read({});
    json::skipBlanks(rest_);
    if (!rest_.empty()) failHere("Extra data");
    return whole;
  }

 private:
  [[noreturn]] void failHere(std::string_view problem) const {
    const std::string_view before = text_.substr(0, text_.size() - rest_.size());
    fail(Error::JSONDecodeError,
         {problem, ": line ", 1 + std::ranges::count(before, '\n'), " column ",
          1 + utf8::length(before.substr(before.rfind('\n') + 1)), " (char ", utf8::length(before), ")"});
  }

  bool accept(std::string_view token) { return json::accept(rest_, token); }

  Value read(Depth depth) {
    heap_.budget().spend(1);
    if (accept("\"")) return string();
    if (accept("[")) return readItems(makeList(heap_, 0), "]", depth.deeper());
    if (accept("{")) return readItems(makeDict(heap_), "}", depth.deeper());
    if (accept("null")) return {};
    if (accept("true")) return Value::fromBool(true);
    if (accept("false")) return Value::fromBool(false);
    if (accept("NaN")) return Value::fromUntrusted(NAN);
    if (accept("Infinity")) return HUGE_VAL;
    return accept("-Infinity") ? -HUGE_VAL : number();
  }

  Value readItems(Value container, std::string_view closer, Depth depth) {
    if (accept(closer)) return container;
    do {
      if (container.isList()) {
        push(heap_, *container.list(), read(depth));
        continue;
      }
      if (!accept("\"")) failHere("Expecting property name enclosed in double quotes");
      const Value key = string(true);
      if (!accept(":")) failHere("Expecting ':' delimiter");
      setEntry(heap_, *container.mesh(), key, read(depth));
    } while (accept(","));
    if (!accept(closer)) failHere("Expecting ',' delimiter");
    return container;
  }

  // Records repeat their keys, and each copy would count as memory.
  Value string(bool isShared = false) {
    const std::string_view opening = text_.substr(text_.size() - rest_.size() - 1);
    TextBuilder text(heap_);
    if (!json::readString(text, rest_)) {
      if (!rest_.empty()) failHere(rest_[0] == '\\' ? "Invalid \\escape" : "Invalid control character at");
      rest_ = opening;
      failHere("Unterminated string starting at");
    }
    if (const Mesh::Entry* known = isShared ? find(heap_.budget(), keys_, text.view()) : nullptr) return known->key;
    const String* made = text.finish();
    if (isShared && keys_.size < 256) add(heap_, keys_, *made, {});
    return made;
  }

  Value number() {
    const size_t sign = rest_.starts_with('-') ? 1 : 0;
    const size_t wholeSize = sign + (rest_.substr(sign).starts_with('0') ? 1 : digitCount(rest_.substr(sign)));
    if (wholeSize == sign) failHere("Expecting value");
    size_t size = wholeSize;
    if (rest_.substr(size).starts_with('.') && digitCount(rest_.substr(size + 1)) > 0)
      size += 1 + digitCount(rest_.substr(size + 1));
    size += exponentSize(rest_.substr(size));
    const std::string_view digits = rest_.substr(0, size);
    rest_.remove_prefix(size);
    if (size > wholeSize) return parseDecimal(digits);
    const char* const first = std::to_address(digits.begin());
    int64_t whole = 0;
    if (std::from_chars(first, first + size, whole).ec != std::errc()) failOverflow();
    return makeInt(heap_, whole);
  }

  Heap& heap_;
  std::string_view text_;
  std::string_view rest_;
  Mesh& keys_;
};

constexpr std::array kJsonRows{
    Row{"dumps", "value ; indent sort_keys separators ensure_ascii default",
        [](const Call& call) { return Dumper(call).run(call[0]); }},
    Row{"loads", "text", [](const Call& call) { return Loader(call.heap, call.text(0)).run(); }},
};

}  // namespace

constinit const Group kJsonModule{"json", kJsonRows};

}  // namespace myxo::python
