// library_targets.cpp: the library's parsers. Each script reports whether what it read keeps its promises.
#include <memory>

#include "host/host.h"
#include "targets.h"

namespace myxo::fuzz {
namespace {

// `text` is the input's first file, and `other` its last. Only the first line may refuse them.
void runOnText(std::string_view source, std::string_view input, Dice& dice) {
  const std::vector<std::string> files = filesOf(input);
  const test::Data globals{.tag = WireTag::Mesh,
                           .items = {test::textData(files.front()), test::textData(files.back())},
                           .keys = {"text", "other"}};
  Run run(std::make_shared<Script>(std::string(source), std::nullopt),
          {.limits = {.steps = 20'000, .memory = dice.oneIn(4) ? 1000 + dice.below(8000) : 1U << 22},
           .globals = test::toWire(globals),
           .collectsAlways = dice.oneIn(8)});
  while (!run.outcome()) run.advance(dice.pick({7U, 25'000U}));
  const auto& [value, error, steps, peakBytes] = *run.outcome();
  if (!error) return require(test::fromWire(value).isLive(), source);
  requireText(error->message + error->hint);
  require(error->kind == FaultKind::Limit || error->begin.line == 1, error->message);
}

}  // namespace

void fuzzDate(std::string_view input, Dice& dice) {
  runOnText(R"(seed date = to_date(text) seed utc = to_date(text, "Z") date_add(text, len(other), "months")
report to_date(date) == date and days_between(date, utc) == 0 and to_date(date_parts(text).epoch_ms) == utc)",
            input, dice);
}

void fuzzCents(std::string_view input, Dice& dice) {
  runOnText(R"(seed cents = to_cents(text, [".", ","][len(text) % 2])
report to_cents(from_cents(cents)) == cents)",
            input, dice);
}

void fuzzCsv(std::string_view input, Dice& dice) {
  runOnText(R"(seed rows = from_csv(text, void, dead) from_csv(text)
report same(map(from_csv(to_csv(rows), ",", dead), len), map(rows, len)))",
            input, dice);
}

void fuzzRegex(std::string_view input, Dice& dice) {
  runOnText(R"(seed isFound = regex_test(other, text)
regex_split(other, text)
report isFound == (len(regex_find_all(other, text)) > 0) and regex_replace(other, text, "$0") == other)",
            input, dice);
}

}  // namespace myxo::fuzz
