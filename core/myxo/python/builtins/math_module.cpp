// The module `math`.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "myxo/python/builtins/row.h"
#include "myxo/python/objects/iteration.h"

namespace myxo::python {
namespace {

// C answers with NaN or an infinity where Python raises.
Value checked(const Call& call, double result, bool mayOverflow) {
  const auto isAny = [&](auto test) {
    return std::ranges::any_of(call.arguments, [&](Value each) { return test(realOf(each)); });
  };
  const bool isNewNan = std::isnan(result) && !isAny([](double x) { return std::isnan(x); });
  const bool isNewInfinity = std::isinf(result) && !isAny([](double x) { return !std::isfinite(x); });
  if (isNewInfinity && mayOverflow) fail(Error::OverflowError, {"math range error"});
  if (isNewNan || isNewInfinity) fail(Error::ValueError, {"math domain error"});
  return Value::fromUntrusted(result);
}

template <double (*kFunction)(double), bool kMayOverflow = false>
Value ofOne(const Call& call) {
  return checked(call, kFunction(realOf(call[0])), kMayOverflow);
}

template <double (*kFunction)(double, double)>
Value ofTwo(const Call& call) {
  call.spend(4);
  return checked(call, kFunction(realOf(call[0]), realOf(call[1])), realOf(call[0]) != 0);
}

template <double (*kFunction)(double)>
Value toWhole(const Call& call) {
  return isInt(call[0]) ? makeInt(call.heap, intOf(call[0])) : intFromFloat(call.heap, kFunction(realOf(call[0])));
}

template <int kClass>
Value isOfClass(const Call& call) {
  return Value::fromBool(std::fpclassify(realOf(call[0])) == kClass);
}

Value logarithm(const Call& call) {
  const auto natural = [&](size_t i) {
    return ofOne<std::log>({call.machine, call.heap, call.callee, call.from(i).first(1), nullptr}).number();
  };
  const double numerator = natural(0);
  if (call.has(1) && natural(1) == 0) fail(Error::ZeroDivisionError, {"division by zero"});
  return Value::fromUntrusted(call.has(1) ? numerator / natural(1) : numerator);
}

Value hypotenuse(const Call& call) {
  long double squares = 0;
  call.spend(4 * call.arguments.size());
  for (const Value each : call.arguments) squares += static_cast<long double>(realOf(each)) * realOf(each);
  // One round of Newton's method gives a double's root the wider type's precision.
  const double rough = std::sqrt(static_cast<double>(squares));
  return Value::fromUntrusted(std::isnormal(rough) ? static_cast<double>((rough + squares / rough) / 2) : rough);
}

// Shewchuk's method: the partial sums don't overlap, and together are exact.
Value exactSum(const Call& call) {
  std::vector<double> partials;
  double infinities = 0;
  bool hasNaN = false;
  for (Iteration items(call.heap, call[0]); items.next();) {
    double x = realOf(*items);
    hasNaN = hasNaN || std::isnan(x);
    infinities += std::isinf(x) ? x : 0;
    if (!std::isfinite(x)) continue;
    size_t kept = 0;
    call.spend(partials.size() / 4);
    for (double y : partials) {
      if (std::fabs(x) < std::fabs(y)) std::swap(x, y);
      const double high = x + y;
      if (const double low = y - (high - x); low != 0) partials[kept++] = low;
      x = high;
    }
    if (!std::isfinite(x)) fail(Error::OverflowError, {"intermediate overflow in fsum"});
    partials.resize(kept);
    partials.push_back(x);
  }
  if (std::isnan(infinities)) fail(Error::ValueError, {"-inf + inf in fsum"});
  if (hasNaN || infinities != 0) return hasNaN ? Value::fromUntrusted(NAN) : infinities;
  double high = 0;
  double low = 0;
  for (; !partials.empty() && low == 0; partials.pop_back()) {
    const double sum = high + partials.back();
    low = partials.back() - (sum - high);
    high = sum;
  }
  // What looks like a tie is none if more of the same sign follows.
  const bool leansOn = !partials.empty() && (low < 0) == (partials.back() < 0);
  return leansOn && (high + 2 * low) - high == 2 * low ? high + 2 * low : high;
}

constexpr std::array kMathRows{
    Row{.name = "pi", .constant = std::numbers::pi},
    Row{.name = "tau", .constant = 2 * std::numbers::pi},
    Row{.name = "e", .constant = std::numbers::e},
    Row{.name = "inf", .constant = std::numeric_limits<double>::infinity()},
    Row{.name = "nan", .constant = std::numeric_limits<double>::quiet_NaN()},
    Row{"floor", "x", toWhole<std::floor>},
    Row{"ceil", "x", toWhole<std::ceil>},
    Row{"trunc", "x", toWhole<std::trunc>},
    Row{"sqrt", "x", ofOne<std::sqrt>},
    Row{"fabs", "x", ofOne<std::fabs>},
    Row{"exp", "x", ofOne<std::exp, true>},
    Row{"log", "x base?", logarithm},
    Row{"log2", "x", ofOne<std::log2>},
    Row{"log10", "x", ofOne<std::log10>},
    Row{"sin", "x", ofOne<std::sin>},
    Row{"cos", "x", ofOne<std::cos>},
    Row{"tan", "x", ofOne<std::tan>},
    Row{"asin", "x", ofOne<std::asin>},
    Row{"acos", "x", ofOne<std::acos>},
    Row{"atan", "x", ofOne<std::atan>},
    Row{"tanh", "x", ofOne<std::tanh>},
    Row{"atan2", "y x", ofTwo<std::atan2>},
    Row{"pow", "x y", ofTwo<std::pow>},
    Row{"fmod", "x y", ofTwo<std::fmod>},
    Row{"copysign", "x y", ofTwo<std::copysign>},
    Row{"hypot", "*", hypotenuse},
    Row{"fsum", "items @", exactSum},
    Row{"isnan", "x", isOfClass<FP_NAN>},
    Row{"isinf", "x", isOfClass<FP_INFINITE>},
    Row{"isfinite", "x", [](const Call& call) { return Value::fromBool(std::isfinite(realOf(call[0]))); }},
    inPython("degrees", "def degrees(x, /): return fabs(x) * copysign(180 / pi, x)"),
    inPython("radians", "def radians(x, /): return fabs(x) * copysign(pi / 180, x)"),
    inPython("dist", "def dist(p, q, /): return hypot(*[a - b for a, b in zip(p, q, strict=True)])"),
    inPython("isclose", R"(
def isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0):
    if rel_tol < 0 or abs_tol < 0: raise ValueError("tolerances must be non-negative")
    return isfinite(a) & isfinite(b) and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol) or a == b)"),
    inPython("prod", R"(
def prod(items, /, *, start=1):
    for item in items: start = start * item
    return start)"),
    inPython("gcd", R"(
def gcd(*numbers):
    a = 0
    for b in numbers:
        b = abs(_index(b))
        while b: a, b = b, a % b
    return a)"),
    inPython("lcm", R"(
def lcm(*numbers):
    a = 1
    for b in numbers: a = _index(b) and abs(a // gcd(a, b) * b)
    return a)"),
    inPython("factorial", R"(
def factorial(n, /):
    if _index(n) < 0: raise ValueError("factorial() not defined for negative values")
    return prod(range(2, n + 1)))"),
    inPython("perm", R"(
def perm(n, k=None, /):
    if k is None: return factorial(n)
    if min(_index(n), _index(k)) < 0: raise ValueError(("n" if n < 0 else "k") + " must be a non-negative integer")
    return 0 if k > n else prod(range(n - k + 1, n + 1)))"),
    inPython("comb", R"(
def comb(n, k, /):
    if min(_index(n), _index(k)) < 0: raise ValueError(("n" if n < 0 else "k") + " must be a non-negative integer")
    ways = int(k <= n)
    for i in range(1, min(k, n - k) + 1):
        shared = gcd(ways, i)
        ways = ways // shared * ((n - i + 1) // (i // shared))
    return ways)"),
    inPython("isqrt", R"(
def isqrt(n, /):
    if _index(n) < 0: raise ValueError("isqrt() argument must be nonnegative")
    root = int(sqrt(n))
    return root - (root > 0 and root > n // root))"),
};

}  // namespace

constinit const Group kMathModule{"math", kMathRows};

}  // namespace myxo::python
