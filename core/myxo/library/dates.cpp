// The builtins for dates, which are ISO 8601 strings, so that they cross to a host and into JSON as they are.
#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "myxo/library/calendar.h"
#include "myxo/library/library.h"
#include "myxo/object/meshes.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

using calendar::Date;
using calendar::Milliseconds;

constexpr double kDayMs = 86'400'000;
// More than the calendar spans, and little enough that nothing overflows.
constexpr double kMostMs = 11'000 * 366 * kDayMs;
constexpr uint64_t kStepsPerDate = 4;

struct TimeUnit {
  std::string_view name;
  double ms;
  int32_t months;
};

constexpr std::array<TimeUnit, 7> kTimeUnits{{{"years", 365 * kDayMs, 12},
                                              {"months", 31 * kDayMs, 1},
                                              {"weeks", 7 * kDayMs, 0},
                                              {"days", kDayMs, 0},
                                              {"hours", 3'600'000, 0},
                                              {"minutes", 60'000, 0},
                                              {"seconds", 1000, 0}}};

[[noreturn]] void raiseOutsideCalendar() {
  raise("argument-range", "the date would be outside the years 0000 to 9999", "check the amount and its unit");
}

Date dateIn(Machine& machine, Value value) {
  machine.budget.spend(kStepsPerDate + value.string()->size / 8);
  if (const std::optional<Date> date = calendar::parse(trim(value.string()->view()))) return *date;
  raise("bad-date", concat({preview(value), " is not a date in ISO 8601"}),
        R"(write the year first, as in "2025-03-09" or "2025-03-09T14:30:00+01:00")");
}

Value textOfDate(Machine& machine, const Date& date) {
  if (!date.isInRange()) raiseOutsideCalendar();
  machine.budget.spend(kStepsPerDate);
  return makeString(machine.heap, calendar::print(date));
}

Milliseconds spanOf(double ms) {
  if (!(std::fabs(ms) <= kMostMs)) raiseOutsideCalendar();
  return Milliseconds(static_cast<int64_t>(std::round(ms)));
}

Value toDate(Machine& machine, Arguments arguments) {
  Date date = arguments[0].isString()
                  ? dateIn(machine, arguments[0])
                  : Date{calendar::WallTime(spanOf(arguments[0].number())), true, calendar::Minutes(0)};
  if (arguments.size() == 1) return textOfDate(machine, date);
  const std::optional<calendar::Minutes> offset = calendar::parseOffset(arguments[1].string()->view());
  if (!offset) {
    raise("bad-date", concat({preview(arguments[1]), " is not an offset from UTC"}),
          R"(write "Z" or such as "-05:00"; time zones have no names here)");
  }
  return textOfDate(machine, {calendar::WallTime(date.instant() + *offset), true, offset});
}

const TimeUnit& timeUnitNamed(Value name) {
  const std::string_view text = name.string()->view();
  for (const TimeUnit& unit : kTimeUnits) {
    if (text == unit.name || text == unit.name.substr(0, unit.name.size() - 1)) return unit;
  }
  raise("argument-range", concat({preview(name), " is not a unit of time"}),
        R"(the units are "years", "months", "weeks", "days", "hours", "minutes" and "seconds")");
}

Value addToDate(Machine& machine, Arguments arguments) {
  Date date = dateIn(machine, arguments[0]);
  const double amount = arguments[1].number();
  const TimeUnit& unit = arguments.size() > 2 ? timeUnitNamed(arguments[2]) : kTimeUnits[3];
  const Milliseconds span = spanOf(amount * unit.ms);
  if (unit.months == 0) {
    date.wall += span;
    date.hasTime = date.hasTime || unit.ms < kDayMs || date.wall != date.day();
    return textOfDate(machine, date);
  }
  if (amount != std::floor(amount)) {
    raise("argument-range", concat({"only whole ", unit.name, " can be added, but this is ", amount}), "add days");
  }
  return textOfDate(machine, calendar::plusMonths(date, static_cast<int32_t>(amount) * unit.months));
}

Value daysBetween(Machine& machine, Arguments arguments) {
  const Milliseconds from = dateIn(machine, arguments[0]).instant();
  return static_cast<double>((dateIn(machine, arguments[1]).instant() - from).count()) / kDayMs;
}

Value weekdayOf(Machine& machine, Arguments arguments) {
  constexpr std::array kNames{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
  return makeString(machine.heap, kNames[std::chrono::weekday(dateIn(machine, arguments[0]).day()).c_encoding()]);
}

Value partsOfDate(Machine& machine, Arguments arguments) {
  const Date date = dateIn(machine, arguments[0]);
  const std::chrono::year_month_day day(date.day());
  const std::chrono::hh_mm_ss time(date.wall - date.day());
  Mesh* parts = makeMesh(machine.heap, 8);
  const auto add = [&](std::string_view key, int64_t value) {
    set(machine.heap, *parts, key, static_cast<double>(value));
  };
  add("year", static_cast<int>(day.year()));
  add("month", static_cast<unsigned>(day.month()));
  add("day", static_cast<unsigned>(day.day()));
  add("hour", time.hours().count());
  add("minute", time.minutes().count());
  add("second", time.seconds().count());
  add("weekday", std::chrono::weekday(date.day()).iso_encoding());
  add("epoch_ms", date.instant().count());
  machine.budget.spend(parts->size);
  return parts;
}

constexpr std::array kDateRows{
    Builtin{.name = "to_date",
            .parameters = {{"date", kString | kNumber}, {"offset", kString, Presence::Optional}},
            .summary = "An ISO 8601 text, or milliseconds since 1970, in the standard form. With an offset, the same "
                       "moment as it is there.",
            .example = R"(to_date("2025-03-09 23:30Z", "+01:00"))",
            .exampleResult = R"("2025-03-10T00:30:00.000+01:00")",
            .call = inLibrary<toDate>,
            .yieldsToTools = true},
    Builtin{
        .name = "date_add",
        .parameters = {{"date", kString}, {"amount", kNumber}, {"unit", kString, Presence::Optional}},
        .summary =
            "That many days later, or years, months, weeks, hours, minutes or seconds. A negative amount goes back.",
        .example = R"(date_add("2025-01-31", 1, "months"))",
        .exampleResult = R"("2025-02-28")",
        .call = inLibrary<addToDate>,
        .yieldsToTools = true},
    Builtin{.name = "days_between",
            .parameters = {{"from", kString}, {"to", kString}},
            .summary = "The days from one to the other, with a fraction if their times differ.",
            .example = R"(days_between("2025-02-27", "2025-03-01"))",
            .exampleResult = R"(2)",
            .call = inLibrary<daysBetween>,
            .yieldsToTools = true},
    Builtin{.name = "weekday",
            .parameters = {{"date", kString}},
            .summary = "The name of its day of the week, in English.",
            .example = R"(weekday("2025-03-09"))",
            .exampleResult = R"("Sunday")",
            .call = inLibrary<weekdayOf>,
            .yieldsToTools = true},
    Builtin{
        .name = "date_parts",
        .parameters = {{"date", kString}},
        .summary =
            "A mesh of its `year`, `month`, `day`, `hour`, `minute`, `second`, `weekday` (Monday is 1) and `epoch_ms`.",
        .example = R"(date_parts("2025-03-09").month)",
        .exampleResult = R"(3)",
        .call = inLibrary<partsOfDate>,
        .yieldsToTools = true},
};

}  // namespace

constinit const BuiltinGroup kDateBuiltins{"Dates", kDateRows};

}  // namespace myxo
