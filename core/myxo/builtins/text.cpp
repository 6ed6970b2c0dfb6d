// The builtins for strings.
#include "base/text.h"

#include <algorithm>
#include <cmath>

#include "base/letter_case.h"
#include "base/utf8.h"
#include "myxo/builtins/builtin.h"
#include "myxo/vm/lists.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

std::string_view textOf(Value value) { return value.string()->view(); }

template <LetterCase kWanted>
Value inCase(Machine& machine, Arguments arguments) {
  const std::string_view text = textOf(arguments[0]);
  if (arguments[0].string()->isAscii()) {
    constexpr char kFirstToChange = kWanted == LetterCase::Upper ? 'a' : 'A';
    char* bytes = nullptr;
    const String* changed = makeBlankString(machine.heap, text.size(), text.size(), bytes);
    for (const char c : text)
      *bytes++ = c >= kFirstToChange && c < kFirstToChange + 26 ? static_cast<char>(c ^ 0x20) : c;
    return changed;
  }
  TextBuilder changed(machine.heap);
  std::string letter;
  for (size_t offset = 0; offset < text.size(); letter.clear()) {
    machine.budget.spend(1);
    appendInCase(letter, text, offset, kWanted);
    changed.append(letter);
  }
  return changed.finish();
}

std::string_view trimmed(Machine& machine, Value text) {
  const std::string_view kept = trim(textOf(text));
  machine.budget.spend((textOf(text).size() - kept.size()) / 8);
  return kept;
}

// Calls `visit` with each part of `text` between separators.
template <typename Visitor>
void forEachPart(Budget& budget, std::string_view text, std::string_view separator, Visitor visit) {
  for (size_t begin = 0; begin <= text.size();) {
    budget.spend(1);
    size_t end = text.size();
    if (!separator.empty()) {
      end = std::min(end, search(budget, text, separator, begin));
    } else if (begin < end) {
      end = begin + utf8::width(text[begin]);
    }
    visit(text.substr(begin, end - begin));
    if (end == text.size()) return;
    begin = end + separator.size();
  }
}

Value splitBy(Machine& machine, std::string_view text, std::string_view separator) {
  List* parts = makeList(machine.heap, 0);
  forEachPart(machine.budget, text, separator,
              [&](std::string_view part) { push(machine.heap, *parts, makeString(machine.heap, part)); });
  return parts;
}

Value toCharacters(Machine& machine, Arguments arguments) { return characters(machine.heap, *arguments[0].string()); }

Value split(Machine& machine, Arguments arguments) {
  if (textOf(arguments[1]).empty()) return toCharacters(machine, arguments);
  return splitBy(machine, textOf(arguments[0]), textOf(arguments[1]));
}

Value join(Machine& machine, Arguments arguments) {
  const std::span<const Value> items = arguments[0].list()->view();
  TextBuilder joined(machine.heap);
  for (size_t i = 0; i < items.size(); ++i) {
    machine.budget.spend(1);
    if (i > 0) joined.append(textOf(arguments[1]));
    print(joined, items[i]);
  }
  return joined.finish();
}

Value replace(Machine& machine, Arguments arguments) {
  TextBuilder replaced(machine.heap);
  bool isFirst = true;
  forEachPart(machine.budget, textOf(arguments[0]), textOf(arguments[1]), [&](std::string_view part) {
    if (!std::exchange(isFirst, false)) replaced.append(textOf(arguments[2]));
    replaced.append(part);
  });
  return replaced.finish();
}

Value repeat(Machine& machine, Arguments arguments) {
  const String& unit = *arguments[0].string();
  const double wanted = arguments[1].number();
  // Beyond this it fails on size anyway, and the products below can't overflow.
  const auto count = static_cast<uint64_t>(wanted >= 1 ? std::min(wanted, 0x1p32) : 0);
  char* bytes = nullptr;
  const String* repeated = makeBlankString(machine.heap, count * unit.size, count * unit.length, bytes);
  for (size_t done = unit.view().copy(bytes, repeated->size); done < repeated->size;) {
    done += std::string_view(bytes, done).copy(bytes + done, repeated->size - done);
  }
  return repeated;
}

template <bool kAtStart>
Value hasAffix(Machine& machine, Arguments arguments) {
  const std::string_view text = textOf(arguments[0]);
  const std::string_view affix = textOf(arguments[1]);
  machine.budget.spendOnBytes(std::min(text.size(), affix.size()));
  return Value::fromBool(kAtStart ? text.starts_with(affix) : text.ends_with(affix));
}

constexpr Parameter kText{"text", kString};

constexpr std::array kTextRows{
    Builtin{.name = "upper",
            .parameters = {kText},
            .summary = "In capitals.",
            .example = R"(upper("crème"))",
            .exampleResult = R"("CRÈME")",
            .call = inCase<LetterCase::Upper>},
    Builtin{.name = "lower",
            .parameters = {kText},
            .summary = "In small letters.",
            .example = R"(lower("Ada"))",
            .exampleResult = R"("ada")",
            .call = inCase<LetterCase::Lower>},
    Builtin{.name = "trim",
            .parameters = {kText},
            .summary = "Without the white space at its ends.",
            .example = R"(trim(" a b "))",
            .exampleResult = R"("a b")",
            .call = [](Machine& machine, Arguments text) -> Value {
              return makeString(machine.heap, trimmed(machine, text[0]));
            }},
    Builtin{.name = "chars",
            .parameters = {kText},
            .summary = "A list of its characters.",
            .example = R"(chars("ab"))",
            .exampleResult = R"(["a", "b"])",
            .call = toCharacters},
    Builtin{.name = "split",
            .parameters = {kText, {"separator", kString}},
            .summary = "The parts between separators. An empty separator gives the characters.",
            .example = R"(split("a,b", ","))",
            .exampleResult = R"(["a", "b"])",
            .call = split},
    Builtin{.name = "words",
            .parameters = {kText},
            .summary = "Trimmed, then split at each space.",
            .example = R"(words(" to be "))",
            .exampleResult = R"(["to", "be"])",
            .call = [](Machine& machine, Arguments text) { return splitBy(machine, trimmed(machine, text[0]), " "); }},
    Builtin{.name = "lines",
            .parameters = {kText},
            .summary = "Split at each newline.",
            .example = R"(lines("a\nb"))",
            .exampleResult = R"(["a", "b"])",
            .call = [](Machine& machine, Arguments text) { return splitBy(machine, textOf(text[0]), "\n"); }},
    Builtin{.name = "join",
            .parameters = {{"list", kList}, {"separator", kString}},
            .summary = "The items as text, with the separator between them.",
            .example = R"(join([1, 2], "-"))",
            .exampleResult = R"("1-2")",
            .call = join},
    Builtin{.name = "replace",
            .parameters = {kText, {"old", kString}, {"new", kString}},
            .summary = "With every `old` changed to `new`.",
            .example = R"(replace("a.b.c", ".", "/"))",
            .exampleResult = R"("a/b/c")",
            .call = replace},
    Builtin{.name = "repeat",
            .parameters = {kText, {"count", kNumber}},
            .summary = "That many copies, joined.",
            .example = R"(repeat("ab", 2))",
            .exampleResult = R"("abab")",
            .call = repeat},
    Builtin{.name = "starts",
            .parameters = {kText, {"prefix", kString}},
            .summary = "Whether it starts with the prefix.",
            .example = R"(starts("spore", "sp"))",
            .exampleResult = "live",
            .call = hasAffix<true>},
    Builtin{.name = "ends",
            .parameters = {kText, {"suffix", kString}},
            .summary = "Whether it ends with the suffix.",
            .example = R"(ends("spore", "sp"))",
            .exampleResult = "dead",
            .call = hasAffix<false>},
};

}  // namespace

constinit const BuiltinGroup kTextBuiltins{"Strings", kTextRows};

}  // namespace myxo
