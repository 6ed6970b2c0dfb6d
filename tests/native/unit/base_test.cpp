// base_test.cpp: number text, UTF-8, near misses and source positions.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>

#include "base/number_text.h"
#include "base/source.h"
#include "base/spelling.h"
#include "base/utf8.h"

namespace myxo {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

TEST(NumberText, IsLaidOutAsInJavaScript) {
  const std::vector<std::pair<double, std::string_view>> expected{
      {-0.0, "0"},
      {-17, "-17"},
      {0.1 + 0.2, "0.30000000000000004"},
      {4294967296.5, "4294967296.5"},
      {123456789012345680000.0, "123456789012345680000"},
      {1e21, "1e+21"},
      {1.5e-6, "0.0000015"},
      {1.5e-7, "1.5e-7"},
      {5e-324, "5e-324"},
      {-1.7976931348623157e308, "-1.7976931348623157e+308"},
      {-kInfinity, "-Infinity"},
      {std::nan(""), "NaN"},
  };
  for (const auto& [number, text] : expected) EXPECT_EQ(NumberText(number).view(), text);
}

TEST(NumberText, ReadsBackAsTheSameNumber) {
  for (uint64_t i = 0; i < 20'000; ++i) {
    const auto number = std::bit_cast<double>(i * 0x9E3779B97F4A7C15);  // Spreads over every exponent.
    if (!std::isfinite(number)) continue;
    ASSERT_EQ(parseDecimal(NumberText(number).view()), number);
  }
}

TEST(NumberText, ADecimalRoundsToTheNearestNumber) {
  EXPECT_EQ(parseDecimal("9007199254740993"), 9007199254740992.0);
  EXPECT_EQ(parseDecimal("9007199254740993.0000000000000000000001"), 9007199254740994.0);
  EXPECT_EQ(parseDecimal("-1e999"), -kInfinity);
  EXPECT_EQ(parseDecimal("1e-999"), 0);
  EXPECT_EQ(parseDecimal("1e99999999999999999999"), kInfinity);
}

TEST(Utf8, EveryCodePointGoesThereAndBack) {
  for (char32_t point = 0; point <= 0x10FFFF; point = point == 0xD7FF ? 0xE000 : point + 1) {
    std::string text;
    utf8::append(text, point);
    size_t offset = 0;
    const bool isSound = utf8::firstInvalid(text) == std::string_view::npos && utf8::decode(text, offset) == point &&
                         offset == text.size() && utf8::width(text[0]) == text.size();
    ASSERT_TRUE(isSound) << static_cast<uint32_t>(point);
  }
}

TEST(Utf8, FindsTheFirstMalformedByte) {
  const std::vector<std::pair<std::string, std::string_view>> malformed{
      {"\x80", "a lone continuation"},       {"\xC3", "cut short"},
      {"\xE2\x82!", "interrupted"},          {"\xC0\xAF", "overlong in two bytes"},
      {"\xE0\x9F\xBF", "overlong in three"}, {"\xF0\x8F\xBF\xBF", "overlong in four"},
      {"\xED\xA0\x80", "a surrogate"},       {"\xF4\x90\x80\x80", "past U+10FFFF"},
      {"\xF8\x90\x80\x80", "no lead byte"},
  };
  for (const auto& [bytes, fault] : malformed) EXPECT_EQ(utf8::firstInvalid("é" + bytes), 2U) << fault;
}

TEST(Utf8, CutsBetweenCodePoints) {
  EXPECT_EQ(utf8::length("aé€🙂"), 4U);
  EXPECT_EQ(utf8::prefix("aé€🙂", 2), "aé");
  EXPECT_EQ(utf8::suffix("aé€🙂", 2), "€🙂");
  EXPECT_EQ(utf8::prefix("é", 9), "é");
  EXPECT_EQ(utf8::suffix("é", 0), "");
}

std::string_view nearest(std::string_view written, std::initializer_list<std::string_view> candidates) {
  NearMiss miss(written);
  for (const std::string_view candidate : candidates) miss.consider(candidate);
  return miss.best();
}

TEST(NearMiss, ForgivesOneSlipOfEachKind) {
  for (const std::string_view written : {"totl", "tottal", "tatal", "totla", "TOTAL"}) {
    EXPECT_EQ(nearest(written, {"count", "total"}), "total") << written;
  }
}

TEST(NearMiss, KeepsTheFirstOfTheNearest) {
  EXPECT_EQ(nearest("custmer", {"customers", "customer", "custmar"}), "customer");
}

TEST(NearMiss, SuggestsNothingFarOff) {
  EXPECT_EQ(nearest("x", {"y"}), "");
  EXPECT_EQ(nearest("price", {"prune"}), "");
  EXPECT_EQ(nearest("total", {"total"}), "");
}

TEST(Source, IgnoresAByteOrderMarkAndCarriageReturns) {
  EXPECT_EQ(Source("\xEF\xBB\xBFone\r\ntwo\r\n").text(), "one\ntwo\n");
}

TEST(Source, CountsColumnsInCodePoints) {
  const Source source("a\né🙂 bad\n");
  const Span bad{9, 12};
  EXPECT_EQ(source.position(bad.begin).line, 2U);
  EXPECT_EQ(source.position(bad.begin).column, 4U);
  EXPECT_EQ(source.text(bad), "bad");
}

TEST(Source, AnExcerptMarksItsSpanAndStaysShort) {
  EXPECT_EQ(Source("one\nemit bad\nthree").excerpt({9, 12}), "emit bad\n     ^^^");
  const std::string excerpt = Source(std::string(5000, 'a') + "bad" + std::string(5000, 'a')).excerpt({5000, 5003});
  EXPECT_LT(excerpt.size(), 400U);
  EXPECT_EQ(excerpt.find("^^^") - excerpt.find('\n') - 1, excerpt.find("bad"));
}

}  // namespace
}  // namespace myxo
