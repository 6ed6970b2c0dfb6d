#include "lc/runtime/values.h"

#include "base/json_text.h"
#include "base/text.h"
#include "base/utf8.h"

namespace myxo::lc {
namespace {

constexpr size_t kLongestText = 256 << 10;
constexpr size_t kMostItems = 1000;
constexpr size_t kDeepestShown = 32;

void write(std::string& out, const Value& value, size_t enough, size_t depth) {
  if (isNumeric(value.type)) {
    out += concat({value.number});
  } else if (value.type == Type::Boolean) {
    out += value.number != 0 ? "true" : "false";
  } else if (value.type == Type::Evidence) {
    out += json::join(value.contents->evidence.gates, [](const GateResult& gate) {
      return json::string(
          concat({gate.name, ": ", nameOf(gate.status), gate.status == Status::Pass ? "" : ". " + gate.message}));
    });
  } else if (value.type == Type::Selection || value.type == Type::Role) {
    json::writeString(out, value.contents->model.displayName);
  } else if (!value.contents || depth == kDeepestShown) {
    out += value.type == Type::None ? "null" : json::string(describe(value.type));
  } else if (value.items().empty() && (value.type == Type::String || !value.text().empty())) {
    json::writeString(out, utf8::prefix(value.text(), enough));
  } else {
    out += '[';
    for (size_t i = 0; i < value.items().size() && out.size() < enough; ++i) {
      if (i > 0) out += ',';
      write(out, value.items()[i], enough, depth + 1);
    }
    out += ']';
  }
}

}  // namespace

Value Value::of(Type type, Contents contents, double number) {
  if (contents.text.size() > kLongestText) throw Blocked{concat({"a string grew past ", kLongestText, " bytes"})};
  if (contents.items.size() > kMostItems) throw Blocked{concat({"a list grew past ", kMostItems, " items"})};
  return {type, number, std::make_shared<const Contents>(std::move(contents))};
}

Value Value::fromText(std::string text, Type type) { return of(type, {std::move(text)}); }

const std::string& Value::text() const { return contents->text; }
const std::vector<Value>& Value::items() const { return contents->items; }

bool isEqual(const Value& a, const Value& b) {
  if (a.type != b.type) return false;
  if (a.type == Type::String || a.type == Type::Status) return a.text() == b.text();
  return a.number == b.number && a.contents == b.contents;
}

std::string toJson(const Value& value, size_t enough) {
  std::string out;
  write(out, value, enough, 0);
  return out;
}

}  // namespace myxo::lc
