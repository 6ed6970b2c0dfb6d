// `to_json` and `from_json`, as RFC 8259 has it. They work on the run's heap so that its limits hold inside them.

#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "base/json_text.h"
#include "base/number_text.h"
#include "base/text.h"
#include "base/utf8.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/object/data_walk.h"
#include "myxo/object/lists.h"
#include "myxo/object/meshes.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

constexpr size_t kTextBytesPerStep = 16;
// A longer string is written in several pieces.
constexpr size_t kLongestPiece = 4096;

class JsonWriter final : public LongOperation {
 public:
  JsonWriter(Heap& heap, Value whole) : out_(heap), next_(whole) {}

  Value advance() override {
    if (unwritten_) {
      continueString(*unwritten_);
    } else if (!next_.isAbsent()) {
      write(std::exchange(next_, Value::absent()));
    } else if (walk_.isInside()) {
      moveOn();
    } else {
      return out_.finish();
    }
    return Value::absent();
  }

 private:
  void write(Value value) {
    out_.heap().budget().spend(1);
    if (!isPlainData(value, Numbers::FiniteOnly)) raiseNotData(value, walk_, "the argument of `to_json`");
    if (value.isNumber()) return writeNumber(value.number());
    if (value.isString()) return beginString(*value.string(), "\"");
    if (value.isVoid()) return out_.append("null");
    if (value.isBool()) return out_.append(value.isLive() ? "true" : "false");
    walk_.enter(value);
    out_.append(value.isList() ? '[' : '{');
  }

  void writeNumber(double number) {
    const NumberText text(number);
    out_.append(text.view());
    // As bare digits, `from_json` would take it for an id and give a string.
    if (std::fabs(number) > kLargestExactWhole && text.view().find('e') == std::string_view::npos) out_.append("e0");
  }

  void moveOn() {
    const auto [value, key, isFirst] = walk_.next();
    if (value.isAbsent()) return out_.append(walk_.leave().isList() ? ']' : '}');
    if (!isFirst) out_.append(',');
    if (key) beginString(*key, "\":");
    next_ = value;
  }

  void beginString(const String& text, std::string_view ending) {
    out_.append('"');
    ending_ = ending;
    continueString(text.view());
  }

  void continueString(std::string_view text) {
    const std::string_view piece = text.substr(0, kLongestPiece);
    out_.heap().budget().spend(piece.size() / kTextBytesPerStep);
    json::writeEscaped(out_, piece);
    unwritten_ = piece.size() < text.size() ? std::optional(text.substr(piece.size())) : std::nullopt;
    if (!unwritten_) out_.append(ending_);
  }

  TextBuilder out_;
  DataWalk walk_;
  Value next_;
  std::optional<std::string_view> unwritten_;  // Of the string that is being written.
  std::string_view ending_;
};

class JsonReader final : public LongOperation {
 public:
  JsonReader(Heap& heap, std::string_view text)
      : heap_(heap), text_(text), rest_(utf8::withoutMark(text)), keys_(*makeMesh(heap, 0)), string_(heap) {}

  Value advance() override {
    const size_t sizeBefore = rest_.size();
    switch (expecting_) {
      case Expecting::Value: readValue(); break;
      case Expecting::RestOfValue:
      case Expecting::RestOfKey: continueString(); break;
      case Expecting::Separator: readSeparator(); break;
    }
    heap_.budget().spend(sizeBefore / kTextBytesPerStep - rest_.size() / kTextBytesPerStep);
    return result_;
  }

 private:
  enum class Expecting : uint8_t { Value, RestOfValue, RestOfKey, Separator };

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

  void readValue() {
    heap_.budget().spend(1);
    if (accept("\"")) {
      expecting_ = Expecting::RestOfValue;
    } else if (accept("[")) {
      open(makeList(heap_, 0));
    } else if (accept("{")) {
      open(makeMesh(heap_, 0));
    } else if (accept("true")) {
      store(Value::fromBool(true));
    } else if (accept("false")) {
      store(Value::fromBool(false));
    } else {
      store(accept("null") ? Value() : number());
    }
  }

  void store(Value value) {
    if (open_.empty()) {
      whole_ = value;
    } else if (open_.back().isList()) {
      push(heap_, *open_.back().list(), value);
    } else {
      set(heap_, *open_.back().mesh(), *key_, value);
    }
    expecting_ = Expecting::Separator;
  }

  void open(Value container) {
    if (open_.size() == kMaxDataDepth) raiseTooDeep();
    store(container);
    if (accept(container.isList() ? "]" : "}")) return;
    open_.push_back(container);
    beginItem();
  }

  void beginItem() {
    const bool hasKey = open_.back().isMesh();
    if (hasKey && !accept("\"")) failExpecting("a key in double quotes");
    expecting_ = hasKey ? Expecting::RestOfKey : Expecting::Value;
  }

  void readSeparator() {
    if (open_.empty()) {
      json::skipBlanks(rest_);
      if (!rest_.empty()) failExpecting("the end of the text");
      result_ = whole_;
    } else if (accept(",")) {
      beginItem();
    } else if (const bool isList = open_.back().isList(); accept(isList ? "]" : "}")) {
      open_.pop_back();
    } else {
      failExpecting(isList ? "`,` or `]`" : "`,` or `}`");
    }
  }

  // Up to the next escape, or to the closing quote.
  void continueString() {
    string_.append(json::takePlain(rest_));
    if (!rest_.starts_with('"')) {
      const std::optional<std::string> escaped = json::takeEscape(rest_);
      if (!escaped)
        failExpecting(rest_.starts_with('\\') ? R"(an escape such as \n or \u00e9)" : "`\"` to end the string");
      return string_.append(*escaped);
    }
    rest_.remove_prefix(1);
    expecting_ == Expecting::RestOfKey ? endKey() : store(string_.finish());
    string_.clear();
  }

  void endKey() {
    const Mesh::Entry* seen = find(heap_.budget(), keys_, string_.view());
    key_ = seen ? seen->key.string() : string_.finish();
    if (!seen && keys_.size < kMostSharedKeys) add(heap_, keys_, *key_, {});
    if (!accept(":")) failExpecting("`:`");
    expecting_ = Expecting::Value;
  }

  Value number() {
    const size_t sign = rest_.starts_with('-') ? 1 : 0;
    const size_t whole = digitCount(rest_.substr(sign));
    if (whole == 0 || (whole > 1 && rest_[sign] == '0')) failExpecting("a value");
    size_t size = sign + whole;
    if (rest_.substr(size).starts_with('.')) {
      if (const size_t decimals = digitCount(rest_.substr(size + 1)); decimals > 0) size += 1 + decimals;
    }
    const std::string_view written = rest_.substr(0, size + exponentSize(rest_.substr(size)));
    const double parsed = parseDecimal(written);
    const bool isLongId = std::fabs(parsed) > kLargestExactWhole && !wholeDigitsOf(written.substr(sign)).empty();
    if (!isLongId && std::isinf(parsed)) failExpecting("a number below 1.8e308");
    rest_.remove_prefix(written.size());
    return isLongId ? Value(makeString(heap_, written.substr(0, sign + whole))) : parsed;
  }

  Heap& heap_;
  std::string_view text_;
  std::string_view rest_;
  Mesh& keys_;
  TextBuilder string_;
  const String* key_ = nullptr;
  std::vector<Value> open_;
  Expecting expecting_ = Expecting::Value;
  Value whole_;
  Value result_ = Value::absent();
};

Value toJson(Machine& machine, Arguments arguments) {
  return machine.operation.begin<JsonWriter>(machine.heap, arguments[0]);
}

Value fromJson(Machine& machine, Arguments arguments) {
  return machine.operation.begin<JsonReader>(machine.heap, arguments[0].string()->view());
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
            .summary = "The data that the JSON text stands for. `null` is `void`, and a whole number too large to be "
                       "exact is the string of its digits.",
            .example = R"(from_json("[1, null]"))",
            .exampleResult = "[1, void]",
            .call = fromJson},
};

}  // namespace

constinit const BuiltinGroup kJsonBuiltins{"JSON", kJsonRows};

}  // namespace myxo
