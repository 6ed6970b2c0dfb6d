// Python's operators on ints and floats.
#include <cmath>

#include "myxo/python/objects/operators.h"

namespace myxo::python {
namespace {

[[noreturn]] void failDividing() { fail(Error::ZeroDivisionError, {"division by zero"}); }

double powerOfFloats(double base, double exponent) {
  const bool areFinite = std::isfinite(base) && std::isfinite(exponent);
  if (areFinite && base == 0 && exponent < 0) fail(Error::ZeroDivisionError, {"zero to a negative power"});
  if (areFinite && base < 0 && exponent != std::floor(exponent))
    failUnsupported("a complex number", "raise only a number of 0 or more to a fraction");
  const double result = std::pow(base, exponent);
  if (areFinite && std::isinf(result)) fail(Error::OverflowError, {"Result not representable"});
  return result;
}

// The remainder has the divisor's sign.
double floorDivision(Budget& budget, Operator op, double a, double b) {
  if (std::isfinite(a) && std::isfinite(b) && a != 0) budget.spend(std::max(0, std::ilogb(a) - std::ilogb(b)) / 64);
  double remainder = std::fmod(a, b);
  double quotient = (a - remainder) / b;
  if (remainder != 0 && (remainder < 0) != (b < 0)) {
    remainder += b;
    quotient -= 1;
  }
  if (op == Operator::Modulo) return remainder == 0 ? std::copysign(0.0, b) : remainder;
  if (quotient == 0) return std::copysign(0.0, a / b);
  return std::floor(quotient) + (quotient - std::floor(quotient) > 0.5 ? 1 : 0);
}

int64_t product(int64_t a, int64_t b) {
  if (__builtin_mul_overflow(a, b, &a)) failOverflow();
  return a;
}

int64_t operateOnInts(Operator op, int64_t a, int64_t b) {
  int64_t result = 1;
  if (op >= Operator::Left && b < 0) fail(Error::ValueError, {"negative shift count"});
  switch (op) {
    case Operator::Add:
    case Operator::Subtract:
      if (op == Operator::Add ? __builtin_add_overflow(a, b, &result) : __builtin_sub_overflow(a, b, &result))
        failOverflow();
      return result;
    case Operator::FloorDivide: return b == -1 ? product(a, b) : a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
    case Operator::Modulo: return b == -1 ? 0 : a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
    case Operator::Power:
      for (; b > 0; b /= 2, a = b > 0 ? product(a, a) : a) result = b % 2 == 1 ? product(result, a) : result;
      return result;
    case Operator::And: return a & b;
    case Operator::Or: return a | b;
    case Operator::Xor: return a ^ b;
    case Operator::Left:
      if (a != 0 && (b > 63 || a << b >> b != a)) failOverflow();
      return a == 0 ? 0 : a << b;
    case Operator::Right: return a >> std::min<int64_t>(b, 63);
    default: return product(a, b);
  }
}

}  // namespace

Value operateOnReals(Heap& heap, Operator op, Value a, Value b) {
  const double x = realOf(a);
  const double y = realOf(b);
  if (y == 0 && op >= Operator::Divide && op <= Operator::Modulo) failDividing();
  if (isInt(a) && isInt(b) && (op != Operator::Power || y >= 0)) {
    if (op == Operator::Divide && (std::fabs(x) >= 0x1p53 || std::fabs(y) >= 0x1p53))
      return static_cast<double>(static_cast<long double>(intOf(a)) / static_cast<long double>(intOf(b)));
    if (op == Operator::Divide) return x / y;
    const int64_t result = operateOnInts(op, intOf(a), intOf(b));
    return a.isBool() && b.isBool() && op >= Operator::And && op <= Operator::Xor ? Value::fromBool(result != 0)
                                                                                  : makeInt(heap, result);
  }
  switch (op) {
    case Operator::Add: return Value::fromUntrusted(x + y);
    case Operator::Subtract: return Value::fromUntrusted(x - y);
    case Operator::Multiply: return Value::fromUntrusted(x * y);
    case Operator::Divide: return Value::fromUntrusted(x / y);
    case Operator::FloorDivide:
    case Operator::Modulo: return Value::fromUntrusted(floorDivision(heap.budget(), op, x, y));
    case Operator::Power: return Value::fromUntrusted(powerOfFloats(x, y));
    default: return Value::absent();
  }
}

}  // namespace myxo::python
