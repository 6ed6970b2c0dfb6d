// calendar.h: dates and times in ISO 8601, on the Gregorian calendar. There is no clock, and no table of time zones.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace myxo::calendar {

using Milliseconds = std::chrono::duration<int64_t, std::milli>;
using Minutes = std::chrono::duration<int32_t, std::ratio<60>>;
using WallTime = std::chrono::local_time<Milliseconds>;

struct Date {
  WallTime wall;  // As a clock at the offset shows it.
  bool hasTime = false;
  std::optional<Minutes> offset;

  // Since 1970. With no offset, it is taken as UTC.
  [[nodiscard]] Milliseconds instant() const { return wall.time_since_epoch() - offset.value_or(Minutes(0)); }
  [[nodiscard]] std::chrono::local_days day() const { return std::chrono::floor<std::chrono::days>(wall); }
  // The years 0000 to 9999.
  [[nodiscard]] bool isInRange() const;
};

std::optional<Date> parse(std::string_view text);
std::optional<Minutes> parseOffset(std::string_view text);

// A time always has its milliseconds, so that texts with one offset sort in order.
std::string print(const Date& date);

// A day that the new month lacks becomes its last.
Date plusMonths(Date date, int32_t months);

}  // namespace myxo::calendar
