// The builtins for regular expressions.
#include "base/text.h"
#include "base/utf8.h"
#include "myxo/library/library.h"
#include "myxo/library/regex.h"
#include "myxo/object/lists.h"
#include "myxo/vm/machine.h"

namespace myxo {
namespace {

constexpr uint64_t kMatchingWorkPerStep = 8;

// Goes through the matches, which don't overlap, a character at a time.
class RegexSearch : public LongOperation {
 public:
  RegexSearch(Heap& heap, Arguments arguments)
      : heap_(heap),
        text_(arguments[0].string()->view()),
        pattern_(compiled(heap.budget(), arguments[1].string()->view())),
        charge_(heap),
        matcher_(pattern_, text_) {
    heap.budget().spend(pattern_.work / 2);
    charge_.add(regex::Matcher::bytesFor(pattern_));
    matcher_.startAt(0);
  }

  Value advance() final {
    const bool goesOn = matcher_.advance();
    unpaid_ += matcher_.takeWork();
    heap_.budget().spend(unpaid_ / kMatchingWorkPerStep);
    unpaid_ %= kMatchingWorkPerStep;
    if (goesOn) return Value::absent();
    if (matcher_.match().empty()) return finish();

    heap_.budget().spend(pattern_.groupCount);
    if (const Value result = found(); !result.isAbsent()) return result;
    const bool isEmpty = start() == end();
    if (isEmpty && end() == text_.size()) return finish();
    matcher_.startAt(end() + (isEmpty ? utf8::width(text_[end()]) : 0));
    return Value::absent();
  }

 protected:
  // Gives the result, if this match settles it.
  virtual Value found() = 0;
  virtual Value finish() = 0;

  [[nodiscard]] uint32_t start() const { return matcher_.match()[0]; }
  [[nodiscard]] uint32_t end() const { return matcher_.match()[1]; }
  [[nodiscard]] uint32_t groupCount() const { return pattern_.groupCount; }

  [[nodiscard]] std::optional<std::string_view> group(size_t index) const {
    const std::span<const uint32_t> ends = matcher_.match().subspan(2 * index);
    if (ends[0] == regex::kNowhere || ends[1] == regex::kNowhere) return std::nullopt;
    return text_.substr(ends[0], ends[1] - ends[0]);
  }

  [[nodiscard]] Value groupValue(size_t index) const {
    const std::optional<std::string_view> text = group(index);
    return text ? Value(makeString(heap_, *text)) : Value();
  }

  [[nodiscard]] List* groups() const {
    List* all = makeList(heap_, groupCount());
    for (uint32_t i = 0; i < groupCount(); ++i) push(heap_, *all, groupValue(i));
    return all;
  }

  Heap& heap_;
  std::string_view text_;

 private:
  // A pattern that is refused has had its work done all the same.
  static regex::Pattern compiled(Budget& budget, std::string_view source) {
    constexpr uint64_t kStepsOfRefusal = 2000;
    budget.spend(1 + std::min<size_t>(source.size(), kStepsOfRefusal));
    try {
      return regex::compile(source);
    } catch (const Fault&) {
      budget.spend(kStepsOfRefusal);
      throw;
    }
  }

  regex::Pattern pattern_;
  ScopedCharge charge_;
  regex::Matcher matcher_;
  uint64_t unpaid_ = 0;
};

class RegexTest final : public RegexSearch {
 public:
  using RegexSearch::RegexSearch;

 private:
  Value found() override { return Value::fromBool(true); }
  Value finish() override { return Value::fromBool(false); }
};

class RegexFind final : public RegexSearch {
 public:
  using RegexSearch::RegexSearch;

 private:
  Value found() override { return groups(); }
  Value finish() override { return {}; }
};

class RegexFindAll final : public RegexSearch {
 public:
  using RegexSearch::RegexSearch;

 private:
  Value found() override {
    push(heap_, all_, groupCount() > 1 ? groups() : groupValue(0));
    return Value::absent();
  }
  Value finish() override { return &all_; }

  List& all_ = *makeList(heap_, 0);
};

class RegexSplit final : public RegexSearch {
 public:
  using RegexSearch::RegexSearch;

 private:
  // An empty match splits only inside a part.
  Value found() override {
    if (end() == partStart_ || start() == text_.size()) return Value::absent();
    push(heap_, parts_, makeString(heap_, text_.substr(partStart_, start() - partStart_)));
    for (uint32_t i = 1; i < groupCount(); ++i) push(heap_, parts_, groupValue(i));
    partStart_ = end();
    return Value::absent();
  }
  Value finish() override {
    push(heap_, parts_, makeString(heap_, text_.substr(partStart_)));
    return &parts_;
  }

  List& parts_ = *makeList(heap_, 0);
  uint32_t partStart_ = 0;
};

class RegexReplace final : public RegexSearch {
 public:
  RegexReplace(Heap& heap, Arguments arguments)
      : RegexSearch(heap, arguments), replacement_(arguments[2].string()->view()), replaced_(heap) {
    expand([&](size_t index) {
      if (index < groupCount()) return;
      raise("bad-regex", concat({"the replacement has `$", index, "`, but the pattern has no such group"}),
            "write `$$` for a dollar sign");
    });
    replaced_.clear();
  }

 private:
  template <typename Visitor>
  void expand(Visitor visitGroup) {
    heap_.budget().spend(replacement_.size() / 8);
    for (size_t i = 0; i < replacement_.size(); ++i) {
      const char next = replacement_[i] == '$' && i + 1 < replacement_.size() ? replacement_[i + 1] : '\0';
      if (isDigit(next) || next == '&') {
        visitGroup(next == '&' ? 0 : next - '0');
        ++i;
      } else {
        replaced_.append(replacement_[i]);
        i += next == '$' ? 1 : 0;
      }
    }
  }

  Value found() override {
    replaced_.append(text_.substr(copied_, start() - copied_));
    expand([&](size_t index) { replaced_.append(group(index).value_or("")); });
    copied_ = end();
    return Value::absent();
  }
  Value finish() override {
    replaced_.append(text_.substr(copied_));
    return replaced_.finish();
  }

  std::string_view replacement_;
  TextBuilder replaced_;
  uint32_t copied_ = 0;
};

template <typename Search>
Value searchBy(Machine& machine, Arguments arguments) {
  return machine.operation.begin<Search>(machine.heap, arguments);
}

constexpr std::array kRegexRows{
    Builtin{.name = "regex_test",
            .parameters = {{"text", kString}, {"pattern", kString}},
            .summary = "Whether the pattern matches anywhere in the text.",
            .example = R"(regex_test("T-42", r"^T-\d+$"))",
            .exampleResult = R"(live)",
            .call = inLibrary<searchBy<RegexTest>>,
            .yieldsToTools = true},
    Builtin{.name = "regex_find",
            .parameters = {{"text", kString}, {"pattern", kString}},
            .summary = "A list of the first match and then its groups, or `void` if there is none.",
            .example = R"(regex_find("on 9 May", r"(\d+) M"))",
            .exampleResult = R"(["9 M", "9"])",
            .call = inLibrary<searchBy<RegexFind>>,
            .yieldsToTools = true},
    Builtin{.name = "regex_find_all",
            .parameters = {{"text", kString}, {"pattern", kString}},
            .summary = "Every match. If the pattern has groups, each is a list, as from `regex_find`.",
            .example = R"(regex_find_all("1, 22", r"\d+"))",
            .exampleResult = R"(["1", "22"])",
            .call = inLibrary<searchBy<RegexFindAll>>,
            .yieldsToTools = true},
    Builtin{
        .name = "regex_replace",
        .parameters = {{"text", kString}, {"pattern", kString}, {"new", kString}},
        .summary = "With every match changed to `new`, in which `$1` to `$9` are the groups, and `$0` is the match.",
        .example = R"(regex_replace("5kg", r"(\d)k", "$1 k"))",
        .exampleResult = R"("5 kg")",
        .call = inLibrary<searchBy<RegexReplace>>,
        .yieldsToTools = true},
    Builtin{.name = "regex_split",
            .parameters = {{"text", kString}, {"pattern", kString}},
            .summary = "The parts between matches, with any groups among them.",
            .example = R"(regex_split("a, b;c", r"[,;] ?"))",
            .exampleResult = R"(["a", "b", "c"])",
            .call = inLibrary<searchBy<RegexSplit>>,
            .yieldsToTools = true},
};

}  // namespace

constinit const BuiltinGroup kRegexBuiltins{"Regular expressions", kRegexRows};

}  // namespace myxo
