import math

print(7 // -2, -7 % 3, 1 / 1, round(2.5), round(3.5), round(-0.5), round(2.675, 2), round(1250, -2), round(15.1, -1))
print(2**53 + 1, (2**53 + 1) / 3, 2**53 + 1 == float(2**53), -(2**62) * 2, 10**18 // 7, 2**-1, -(2**2), 7.5 // 2, -7.5 % 2)
print(True + True, True / 2, True & False, ~5, 0x_ff, 0b11, 0o17, 1_000.5, 1e22, 1e-7, 0.1 + 0.2, 1.0e15, 123456789012345678.0)
print(sum([0.1] * 10), math.fsum([1e100, 1, -1e100]), int("  -1_2 "), int("ff", 16), int(-3.9), float("-inf"), abs(-0.0))
print(math.factorial(20), math.comb(60, 30), math.perm(5, 2), math.lcm(4, 6), math.isqrt(10**18 - 1), math.log(8, 2), math.prod([2, 2.5]))
print(math.degrees(math.pi), math.hypot(3, 4), math.dist((0, 0), (1, 1)), math.atan2(1, -1), math.trunc(-2.5), pow(7, 222, 1000003))
nan = math.nan
print(nan == nan, [nan] == [nan], nan in [nan], min(1, nan), nan < 1, nan != nan, bool(nan))
print(list(range(2**60, 2**60 + 2)), 2**61 in range(0, 2**62, 2), range(10)[::-3], len(range(5, 0, -2)))
for attempt in [lambda: 1 / 0, lambda: 0**-1, lambda: 2.0**9999, lambda: int(nan), lambda: math.sqrt(-1), lambda: 1 << -1]:
    try:
        attempt()
    except (ArithmeticError, ValueError) as error:
        print(type(error).__name__)
