// The builtins for strings.
#include "base/text.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/letter_case.h"
#include "base/utf8.h"
#include "myxo/bytecode/builtin.h"
#include "myxo/object/lists.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

std::string_view textOf(Value value) { return value.string()->view(); }

class CaseChange final : public LongOperation {
 public:
  CaseChange(Heap& heap, std::string_view text, LetterCase wanted) : text_(text), wanted_(wanted), changed_(heap) {}

  Value advance() override {
    changed_.heap().budget().spend(1);
    std::string letter;
    appendInCase(letter, text_, offset_, wanted_);
    changed_.append(letter);
    return offset_ == text_.size() ? changed_.finish() : Value::absent();
  }

 private:
  std::string_view text_;
  size_t offset_ = 0;
  LetterCase wanted_;
  TextBuilder changed_;
};

template <LetterCase kWanted>
Value inCase(Machine& machine, Arguments arguments) {
  const std::string_view text = textOf(arguments[0]);
  if (!arguments[0].string()->isAscii()) return machine.operation.begin<CaseChange>(machine.heap, text, kWanted);
  constexpr char kFirstToChange = kWanted == LetterCase::Upper ? 'a' : 'A';
  char* bytes = nullptr;
  const String* changed = makeBlankString(machine.heap, text.size(), text.size(), bytes);
  for (const char c : text) *bytes++ = c >= kFirstToChange && c < kFirstToChange + 26 ? static_cast<char>(c ^ 0x20) : c;
  return changed;
}

Value trimmed(Machine& machine, Arguments arguments) {
  const std::string_view kept = trim(textOf(arguments[0]));
  machine.budget.spend((textOf(arguments[0]).size() - kept.size()) / 8);
  return makeString(machine.heap, kept);
}

// The parts of a text between separators, at a step each. With an empty separator they are its characters.
class Parts {
 public:
  Parts(Budget& budget, std::string_view text, std::string_view separator)
      : budget_(budget), rest_(text), separator_(separator) {}

  [[nodiscard]] bool hasMore() const { return hasMore_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::string_view take() {
    budget_.spend(1);
    size_t size = rest_.size();
    if (!separator_.empty()) {
      size = std::min(size, search(budget_, rest_, separator_, 0));
    } else if (size > 0) {
      size = utf8::width(rest_[0]);
    }
    const std::string_view part = rest_.substr(0, size);
    hasMore_ = size < rest_.size();
    rest_.remove_prefix(hasMore_ ? size + separator_.size() : size);
    return part;
  }

 private:
  Budget& budget_;
  std::string_view rest_;
  std::string_view separator_;
  bool hasMore_ = true;
};

class Split final : public LongOperation {
 public:
  Split(Heap& heap, std::string_view text, std::string_view separator)
      : heap_(heap), parts_(heap.budget(), text, separator), found_(*makeList(heap, 0)) {}

  Value advance() override {
    push(heap_, found_, makeString(heap_, parts_.take()));
    return parts_.hasMore() ? Value::absent() : &found_;
  }

 private:
  Heap& heap_;
  Parts parts_;
  List& found_;
};

class SplitLines final : public LongOperation {
 public:
  SplitLines(Heap& heap, std::string_view text)
      : heap_(heap), parts_(heap.budget(), utf8::withoutMark(text), "\n"), found_(*makeList(heap, 0)) {}

  Value advance() override {
    if (parts_.rest().empty()) return &found_;
    std::string_view line = parts_.take();
    if (parts_.hasMore() && line.ends_with('\r')) line.remove_suffix(1);
    push(heap_, found_, makeString(heap_, line));
    return Value::absent();
  }

 private:
  Heap& heap_;
  Parts parts_;
  List& found_;
};

class SplitWords final : public LongOperation {
 public:
  SplitWords(Heap& heap, std::string_view text) : heap_(heap), text_(text), found_(*makeList(heap, 0)) {}

  // A piece ends after a word, or after as many characters as a step pays for.
  Value advance() override {
    constexpr uint32_t kCharactersPerStep = 16;
    constexpr char32_t kNextLine = 0x85;  // White space to Unicode, though not to JavaScript's `trim`.
    heap_.budget().spend(1);
    for (uint32_t count = 0; count < kCharactersPerStep; ++count) {
      const size_t end = offset_;
      const bool isAtEnd = end == text_.size();
      const char32_t point = isAtEnd ? ' ' : utf8::decode(text_, offset_);
      if (!isSpace(point) && point != kNextLine) continue;
      const size_t begin = std::exchange(wordBegin_, offset_);
      if (begin < end) push(heap_, found_, makeString(heap_, text_.substr(begin, end - begin)));
      if (isAtEnd) return &found_;
      if (begin < end) break;
    }
    return Value::absent();
  }

 private:
  Heap& heap_;
  std::string_view text_;
  size_t wordBegin_ = 0;
  size_t offset_ = 0;
  List& found_;
};

class Replace final : public LongOperation {
 public:
  Replace(Heap& heap, Arguments arguments)
      : parts_(heap.budget(), textOf(arguments[0]), textOf(arguments[1])),
        replacement_(textOf(arguments[2])),
        replaced_(heap) {}

  Value advance() override {
    replaced_.append(parts_.take());
    if (!parts_.hasMore()) return replaced_.finish();
    replaced_.append(replacement_);
    return Value::absent();
  }

 private:
  Parts parts_;
  std::string_view replacement_;
  TextBuilder replaced_;
};

template <typename Operation>
Value onText(Machine& machine, Arguments arguments) {
  return machine.operation.begin<Operation>(machine.heap, textOf(arguments[0]));
}

Value toCharacters(Machine& machine, Arguments arguments) { return characters(machine.heap, *arguments[0].string()); }

Value split(Machine& machine, Arguments arguments) {
  if (textOf(arguments[1]).empty()) return toCharacters(machine, arguments);
  return machine.operation.begin<Split>(machine.heap, textOf(arguments[0]), textOf(arguments[1]));
}

Value join(Machine& machine, Arguments arguments) {
  machine.budget.spend(std::min<size_t>(arguments[0].list()->size, kMostFreeParts));
  return printAll(machine, {arguments[0].list()->view(), textOf(arguments[1])});
}

Value replace(Machine& machine, Arguments arguments) {
  return machine.operation.begin<Replace>(machine.heap, arguments);
}

Value repeat(Machine& machine, Arguments arguments) {
  const String& unit = *arguments[0].string();
  const double wanted = arguments[1].number();
  requireNotNan(wanted, "the count of `repeat`");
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
            .call = trimmed},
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
            .summary = "The words between runs of white space.",
            .example = R"(words(" to be "))",
            .exampleResult = R"(["to", "be"])",
            .call = onText<SplitWords>},
    Builtin{.name = "lines",
            .parameters = {kText},
            .summary = "Its lines, which end in LF or CRLF. A last line end adds no line.",
            .example = R"(lines("a\nb\n"))",
            .exampleResult = R"(["a", "b"])",
            .call = onText<SplitLines>},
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
