// editor.cpp: the editor analysis, in the second binary. Each answer goes as JSON in the shapes of
// wasm/editor/types.ts. Nothing is kept between questions.
#include <emscripten/bind.h>

#include <string>

#include "base/json_text.h"
#include "base/text.h"
#include "myxo/editor/classify.h"
#include "myxo/editor/complete.h"
#include "myxo/editor/locator.h"
#include "myxo/editor/outline.h"
#include "tools_messages.h"

namespace myxo::editor {
namespace {

messages::Question questionIn(const std::string& message) { return messages::decode<messages::Question>(message); }

std::string toJson(const Locator& locator, Span span, const WovenFile* file = nullptr) {
  const Place begin = locator.place(span.begin);
  const Place end = locator.place(span.end);
  return json::object({{"file", file ? json::string(file->key) : ""},
                       {"line", std::to_string(begin.line)},
                       {"column", std::to_string(begin.column)},
                       {"endLine", std::to_string(end.line)},
                       {"endColumn", std::to_string(end.column)}});
}

std::string toJson(const Description& description, std::string range = "") {
  return json::object({{"name", json::string(description.name)},
                       {"kind", json::string(nameOf(description.kind))},
                       {"signature", json::string(description.signature)},
                       {"summary", json::stringIfAny(description.summary)},
                       {"example", json::stringIfAny(description.example)},
                       {"range", std::move(range)}});
}

// Appends, since returning each level's text would copy the deepest once for every level above it.
void addJson(std::string& out, const SymbolTable& symbols, const Locator& locator,
             const std::vector<Heading>& headings) {
  out += '[';
  for (const auto& [declaration, children] : headings) {
    if (out.back() != '[') out += ',';
    out += json::object({{"name", json::string(headOf(symbols, {.head = declaration->name}))},
                         {"kind", json::string(nameOf(declaration->kind))},
                         {"signature", json::string(headOf(symbols, *declaration))},
                         {"range", toJson(locator, declaration->whole)},
                         {"nameRange", toJson(locator, declaration->name)}});
    out.back() = ',';
    addJson(out += R"("children":)", symbols, locator, children);
    out += '}';
  }
  out += ']';
}

// There can be millions, so each is a row and not an object.
std::string answerClassify(const std::string& message) {
  const SymbolTable symbols = editor::symbolsOf(questionIn(message).source);
  const Locator locator(symbols.source);
  return json::join(classify(symbols), [&](const Classified& token) {
    const Place begin = locator.place(token.span.begin);
    std::string row = concat({"[\"", nameOf(token.kind), "\""});
    for (const uint32_t field :
         {begin.unit, locator.place(token.span.end).unit - begin.unit, begin.line, begin.column}) {
      row.append(",").append(std::to_string(field));
    }
    return row += ']';
  });
}

std::string answerOutline(const std::string& message) {
  const SymbolTable symbols = editor::symbolsOf(questionIn(message).source);
  std::string out;
  addJson(out, symbols, Locator(symbols.source), outline(symbols));
  return out;
}

std::string answerWovenPaths(const std::string& message) {
  return json::join(editor::symbolsOf(questionIn(message).source).weaves,
                    [](const Weave& weave) { return json::string(weave.path); });
}

// Both what a hover shows, and where the definition is.
std::string answerMeaning(const std::string& message) {
  const messages::Question question = questionIn(message);
  const Document document(question.source, question.surroundings);
  const uint32_t word = document.symbols().wordAt(offsetOf(question.source, question.position));
  const std::optional<Meaning> meaning = word == kNone ? std::nullopt : document.meaningOf(word);
  if (!meaning) return "{}";
  const Locator locator(question.source);
  std::string definition;
  if (meaning->definition) {
    const auto [file, span] = *meaning->definition;
    definition = file ? toJson(Locator(file->source), span, file) : toJson(locator, span);
  }
  return json::object(
      {{"hover", toJson(meaning->description, toJson(locator, document.symbols().words[word].token.span))},
       {"definition", definition}});
}

std::string answerComplete(const std::string& message) {
  const messages::Question question = questionIn(message);
  const auto [typed, items] =
      complete(question.source, offsetOf(question.source, question.position), question.surroundings);
  return json::object({{"range", toJson(Locator(question.source), typed)},
                       {"items", json::join(items, [](const Description& item) { return toJson(item); })}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(editor) {
  emscripten::function("classify(message)", answerClassify);
  emscripten::function("outline(message)", answerOutline);
  emscripten::function("wovenPaths(message)", answerWovenPaths);
  emscripten::function("meaning(message)", answerMeaning);
  emscripten::function("complete(message)", answerComplete);
}

}  // namespace myxo::editor
