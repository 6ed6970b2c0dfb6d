// `int`, `float`, and the builtin functions on numbers.
#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/number_text.h"
#include "base/unicode_classes.h"
#include "base/utf8.h"
#include "myxo/python/builtins/row.h"
#include "myxo/python/objects/format_spec.h"
#include "myxo/python/objects/formatting.h"
#include "myxo/python/objects/operators.h"
#include "myxo/python/objects/text.h"

namespace myxo::python {
namespace {

struct Numeral {
  bool isNegative = false;
  std::string body;  // In lower case.
};

// An underscore that is not between two digits stays, and so fails to parse.
Numeral numeralIn(const Call& call, bool hasLetterDigits) {
  std::string_view text = trim(call.text(0));
  call.spend(call.text(0).size() / 8);
  Numeral numeral{text.starts_with('-')};
  if (numeral.isNegative || text.starts_with('+')) text.remove_prefix(1);
  const auto isDigitAt = [&](size_t i) {
    return i < text.size() && (hasLetterDigits ? isNamePart(text[i]) && text[i] != '_' : isDigit(text[i]));
  };
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '_' || !isDigitAt(i - 1) || !isDigitAt(i + 1))
      numeral.body += text[i] >= 'A' && text[i] <= 'Z' ? static_cast<char>(text[i] | 0x20) : text[i];
  }
  for (size_t offset = 0; offset < text.size();) {
    const char32_t point = utf8::decode(text, offset);
    if (point >= 0x80 && isIn(point, CharacterClass::Decimal))
      failUnsupported("a digit beyond ASCII in a number", "replace it first");
  }
  return numeral;
}

Value parseInt(const Call& call) {
  const int64_t given = intOf(call.orElse(1, smallInt(10)));
  if (given < 0 || given == 1 || given > 36) fail(Error::ValueError, {"int() base must be >= 2 and <= 36, or 0"});
  auto [isNegative, digits] = numeralIn(call, true);
  const size_t prefix =
      digits.size() > 2 && digits[0] == '0' ? std::string_view("box").find(digits[1]) : std::string_view::npos;
  const int marked = prefix == std::string_view::npos ? 10 : std::array{2, 8, 16}[prefix];
  const int base = given == 0 ? marked : static_cast<int>(given);
  if (base == marked && base != 10) digits.erase(0, 2);
  if (digits.starts_with('-')) digits.clear();
  if (isNegative) digits.insert(0, "-");
  int64_t number = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number, base);
  if (stop != end || error == std::errc::invalid_argument)
    fail(Error::ValueError, {"invalid literal for int() with base ", given, ": ", brief(call.heap, call[0])});
  if (error != std::errc()) failOverflow();
  return makeInt(call.heap, number);
}

Value toInt(const Call& call) {
  const Value value = call.orElse(0, smallInt(0));
  if (value.isString()) return parseInt(call);
  if (call.has(1)) fail(Error::TypeError, {"int() can't convert non-string with explicit base"});
  if (!isReal(value))
    fail(Error::TypeError,
         {"int() argument must be a string, a bytes-like object or a real number, not '", typeName(value), "'"});
  return isInt(value) ? makeInt(call.heap, intOf(value)) : intFromFloat(call.heap, std::trunc(value.number()));
}

Value toFloat(const Call& call) {
  const Value value = call.orElse(0, 0.0);
  if (isReal(value)) return realOf(value);
  if (!value.isString())
    fail(Error::TypeError, {"float() argument must be a string or a real number, not '", typeName(value), "'"});
  const auto [isNegative, body] = numeralIn(call, false);
  const bool isInfinite = body == "inf" || body == "infinity";
  if (body != "nan" && !isInfinite && !isUnsignedDecimal(body))
    fail(Error::ValueError, {"could not convert string to float: ", brief(call.heap, value)});
  if (body == "nan") return Value::fromUntrusted(NAN);
  return Value::fromUntrusted((isNegative ? -1 : 1) * (isInfinite ? INFINITY : parseDecimal(body)));
}

// Rounds decimal digits to a multiple of ten to the `zeros`, with halves to even. `hasMore` if a fraction follows them.
std::string roundedDigits(std::string digits, uint64_t zeros, bool hasMore) {
  if (zeros > digits.size()) return "0";
  digits.insert(0, "0");
  const size_t kept = digits.size() - zeros;
  const bool isHalf = digits[kept] == '5' && !hasMore && digits.find_first_not_of('0', kept + 1) == std::string::npos;
  if (isHalf ? digits[kept - 1] % 2 == 1 : digits[kept] >= '5') {
    const size_t carried = digits.find_last_not_of('9', kept - 1);
    ++digits[carried];
    return digits.replace(carried + 1, digits.size(), digits.size() - carried - 1, '0');
  }
  return digits.replace(kept, zeros, zeros, '0');
}

Value rounded(const Call& call) {
  if (!isReal(call[0])) fail(Error::TypeError, {"type ", typeName(call[0]), " doesn't define __round__ method"});
  const int64_t places = call.hasValue(1) ? std::clamp<int64_t>(intOf(call[1]), -400, 400) : 0;
  if (isInt(call[0])) {
    int64_t number = intOf(call[0]);
    if (places >= 0) return makeInt(call.heap, number);
    const std::string text =
        (number < 0 ? "-" : "") + roundedDigits(std::to_string(number).substr(number < 0 ? 1 : 0), -places, false);
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) failOverflow();
    return makeInt(call.heap, number);
  }
  const double number = call[0].number();
  if (!call.hasValue(1)) return intFromFloat(call.heap, std::nearbyint(number));
  if (!std::isfinite(number)) return call[0];
  const double magnitude = std::fabs(number);
  const std::string digits = printFloat(call.machine.budget, places < 0 ? std::trunc(magnitude) : magnitude, 'f',
                                        std::max<int64_t>(places, 0));
  const double result =
      parseDecimal(places < 0 ? roundedDigits(digits, -places, magnitude != std::trunc(magnitude)) : digits);
  if (std::isinf(result)) fail(Error::OverflowError, {"rounded value too large to represent"});
  return std::copysign(result, number);
}

Value absolute(const Call& call) {
  if (!isReal(call[0])) fail(Error::TypeError, {"bad operand type for abs(): '", typeName(call[0]), "'"});
  return operate(call.heap, std::signbit(realOf(call[0])) ? '-' : '+', call[0]);
}

Value power(const Call& call) {
  if (!call.hasValue(2)) return operate(call.heap, Operator::Power, call[0], call[1]);
  const __int128 modulus = intOf(call[2]);
  if (modulus == 0) fail(Error::ValueError, {"pow() 3rd argument cannot be 0"});
  if (intOf(call[1]) < 0) failUnsupported("a modular inverse", "use the extended Euclidean algorithm");
  __int128 result = 1;
  __int128 base = intOf(call[0]);
  call.spend(16);
  for (int64_t left = intOf(call[1]); left > 0; left /= 2, base = base * base % modulus) {
    if (left % 2 == 1) result = result * base % modulus;
  }
  return operate(call.heap, Operator::Modulo, makeInt(call.heap, static_cast<int64_t>(result)), call[2]);
}

template <char kType>
Value inBase(const Call& call) {
  TextBuilder text(call.heap);
  layOutInt(text, intOf(call[0]), {.isAlternate = true, .type = kType});
  return text.finish();
}

constexpr std::array kNumberRows{
    Row{"int", "x? base=", toInt},
    Row{"float", "x?", toFloat},
    Row{"round", "number ndigits=", rounded},
    Row{"abs", "x", absolute},
    Row{"pow", "base exponent mod=", power},
    inPython("divmod", "def divmod(a, b, /): return a // b, a % b"),
    Row{"bin", "x", inBase<'b'>},
    Row{"oct", "x", inBase<'o'>},
    Row{"hex", "x", inBase<'x'>},
};

constexpr std::array kIntRows{
    inPython("bit_length", "def bit_length(n, /): return len(bin(n).lstrip('-0b'))"),
    inPython("bit_count", "def bit_count(n, /): return bin(n).count('1')"),
    Row{"is_integer", "", [](const Call&) { return Value::fromBool(true); }},
};

constexpr std::array kFloatRows{
    Row{"is_integer", "",
        [](const Call& call) { return Value::fromBool(call[0].number() - std::floor(call[0].number()) == 0); }},
};

}  // namespace

constinit const Group kNumberFunctions{"", kNumberRows};
constinit const Group kIntMethods{"int", kIntRows};
constinit const Group kFloatMethods{"float", kFloatRows};

}  // namespace myxo::python
