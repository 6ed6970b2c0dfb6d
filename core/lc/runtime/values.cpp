#include "lc/runtime/values.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"

namespace myxo::lc {
namespace {

constexpr size_t kLongestText = 256 << 10;
constexpr size_t kMostItems = 1000;
constexpr size_t kDeepest = 256;
constexpr size_t kDeepestShown = 32;

void writeLines(std::string& out, std::string_view text) {
  out += "> ";
  for (const char c : text) {
    if (c == '\n' || c == '\r') {
      out += "\n> ";
    } else {
      out += c;
    }
  }
  out += '\n';
}

// Even an empty list writes a line, so the work is bounded by `enough`.
void write(std::string& out, const Value& value, size_t enough, size_t depth) {
  if (isNumeric(value.type)) {
    writeLines(out, concat({value.number}));
  } else if (value.type == Type::Boolean) {
    writeLines(out, value.number != 0 ? "true" : "false");
  } else if (value.type == Type::Evidence) {
    const Evidence& evidence = value.contents->evidence;
    for (const GateResult& gate : evidence.gates) {
      // A small model that reads "Pass" anywhere reports that all is well.
      if (gate.status == Status::Pass && evidence.status != Status::Pass) continue;
      writeLines(
          out, concat({gate.name, ": ", nameOf(gate.status), gate.status == Status::Pass ? "" : ". " + gate.message}));
    }
  } else if (value.type == Type::Failure) {
    const GateResult& gate = value.contents->evidence.gates.front();
    writeLines(out, concat({gate.name, ": ", gate.message}));
  } else if (value.type == Type::Selection || value.type == Type::Role) {
    writeLines(out, value.contents->model.displayName);
  } else if (!value.contents || depth == kDeepestShown) {
    writeLines(out, describe(value.type));
  } else if (value.items().empty()) {
    writeLines(out, utf8::prefix(value.text(), enough));
  } else {
    for (size_t i = 0; i < value.items().size() && out.size() < enough; ++i)
      write(out, value.items()[i], enough, depth + 1);
  }
}

}  // namespace

Value Value::of(Type type, Contents contents, double number) {
  if (contents.text.size() > kLongestText) throw Blocked{concat({"a string grew past ", kLongestText, " bytes"})};
  if (contents.items.size() > kMostItems) throw Blocked{concat({"a list grew past ", kMostItems, " items"})};
  for (const Value& item : contents.items) {
    if (item.contents) contents.depth = std::max(contents.depth, item.contents->depth + 1);
  }
  if (contents.depth > kDeepest) throw Blocked{concat({"a list is nested over ", kDeepest, " deep"})};
  return {type, number, std::make_shared<const Contents>(std::move(contents))};
}

Value Value::fromText(std::string text, Type type) { return of(type, {std::move(text)}); }

const std::string& Value::text() const { return contents->text; }
const std::vector<Value>& Value::items() const { return contents->items; }

std::vector<Value> failuresIn(const Evidence& evidence, const Contract& contract) {
  std::vector<Value> failures;
  for (const GateResult& gate : evidence.gates) {
    if (gate.status == Status::Pass) continue;
    // Of two paths that start at one place, the longer is meant.
    const auto order = [&](const Label& path) { return std::pair(gate.message.find(path.text), ~path.text.size()); };
    const Label& first = *std::ranges::min_element(contract.artifacts, {}, order);
    const bool isMeant = contract.artifacts.size() == 1 || order(first).first != std::string::npos;
    failures.push_back(Value::of(
        Type::Failure, {.text = isMeant ? first.text : "", .evidence = {gate.status, evidence.binding, {gate}}}));
  }
  return failures;
}

bool isEqual(const Value& a, const Value& b) {
  if (a.type != b.type) return false;
  if (a.type == Type::String || a.type == Type::Status) return a.text() == b.text();
  return a.number == b.number && a.contents == b.contents;
}

std::string toQuotation(const Value& value, size_t enough) {
  std::string out;
  write(out, value, enough, 0);
  if (!out.empty()) out.pop_back();
  return out;
}

}  // namespace myxo::lc
