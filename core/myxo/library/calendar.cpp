#include "myxo/library/calendar.h"

#include <algorithm>
#include <cstdlib>

#include "base/number_text.h"

namespace myxo::calendar {
namespace {

namespace chrono = std::chrono;

// Once anything is amiss, all that follows is too.
class FieldReader {
 public:
  explicit FieldReader(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool isAtEnd() const { return rest_.empty(); }
  [[nodiscard]] bool hasReadAll() const { return isValid_ && rest_.empty(); }

  bool accept(std::string_view anyOf) {
    const bool isFound = !rest_.empty() && anyOf.find(rest_[0]) != std::string_view::npos;
    if (isFound) rest_.remove_prefix(1);
    return isFound;
  }
  void require(std::string_view anyOf) { isValid_ = accept(anyOf) && isValid_; }

  int32_t field(size_t width, int32_t most) {
    if (digitCount(rest_.substr(0, width)) < width) isValid_ = false;
    if (!isValid_) return 0;
    int32_t value = 0;
    for (const char digit : rest_.substr(0, width)) value = value * 10 + (digit - '0');
    rest_.remove_prefix(width);
    isValid_ = value <= most;
    return value;
  }

  // Digits past the third are dropped.
  Milliseconds fraction() {
    const size_t count = digitCount(rest_);
    isValid_ = isValid_ && count > 0;
    int32_t value = 0;
    for (size_t i = 0; i < 3; ++i) value = value * 10 + (i < count ? rest_[i] - '0' : 0);
    rest_.remove_prefix(count);
    return Milliseconds(value);
  }

  Minutes offset() {
    if (accept("Zz")) return Minutes(0);
    const int32_t sign = rest_.starts_with('-') ? -1 : 1;
    require("+-");
    const int32_t hours = field(2, 23);
    return Minutes(sign * (hours * 60 + (accept(":") || !isAtEnd() ? field(2, 59) : 0)));
  }

 private:
  std::string_view rest_;
  bool isValid_ = true;
};

void addField(std::string& text, std::string_view before, int64_t value, size_t width) {
  const NumberText digits(static_cast<double>(value));
  text.append(before).append(width - digits.view().size(), '0').append(digits.view());
}

}  // namespace

bool Date::isInRange() const {
  return wall >= chrono::local_days(chrono::year(0) / 1 / 1) && wall < chrono::local_days(chrono::year(10000) / 1 / 1);
}

std::optional<Date> parse(std::string_view text) {
  FieldReader reader(text);
  const chrono::year year(reader.field(4, 9999));
  reader.require("-");
  const int32_t month = reader.field(2, 12);
  reader.require("-");
  const chrono::year_month_day day = year / month / reader.field(2, 31);
  if (!day.ok()) return std::nullopt;

  Date date{chrono::local_days(day), reader.accept("Tt ")};
  if (date.hasTime) {
    date.wall += Minutes(reader.field(2, 23) * 60);
    reader.require(":");
    date.wall += Minutes(reader.field(2, 59));
    if (reader.accept(":")) {
      date.wall += chrono::seconds(reader.field(2, 59));
      if (reader.accept(".,")) date.wall += reader.fraction();
    }
    if (reader.accept(" ") || !reader.isAtEnd()) date.offset = reader.offset();
  }
  return reader.hasReadAll() ? std::optional(date) : std::nullopt;
}

std::optional<Minutes> parseOffset(std::string_view text) {
  FieldReader reader(text);
  const Minutes offset = reader.offset();
  return reader.hasReadAll() ? std::optional(offset) : std::nullopt;
}

std::string print(const Date& date) {
  const chrono::year_month_day day(date.day());
  std::string text;
  addField(text, "", static_cast<int>(day.year()), 4);
  addField(text, "-", static_cast<unsigned>(day.month()), 2);
  addField(text, "-", static_cast<unsigned>(day.day()), 2);
  if (!date.hasTime) return text;
  const chrono::hh_mm_ss time(date.wall - date.day());
  addField(text, "T", time.hours().count(), 2);
  addField(text, ":", time.minutes().count(), 2);
  addField(text, ":", time.seconds().count(), 2);
  addField(text, ".", time.subseconds().count(), 3);
  if (!date.offset) return text;
  const int32_t minutes = date.offset->count();
  if (minutes == 0) return text + 'Z';
  addField(text, minutes < 0 ? "-" : "+", std::abs(minutes) / 60, 2);
  addField(text, ":", std::abs(minutes) % 60, 2);
  return text;
}

Date plusMonths(Date date, int32_t months) {
  const chrono::year_month_day moved = chrono::year_month_day(date.day()) + chrono::months(months);
  const chrono::year_month_day last = moved.year() / moved.month() / chrono::last;
  date.wall += chrono::local_days(std::min(moved, last)) - date.day();
  return date;
}

}  // namespace myxo::calendar
