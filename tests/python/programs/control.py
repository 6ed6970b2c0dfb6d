def trace(label, value=None):
    print(label, end=" ")
    return value


def leaving(how):
    for n in range(2):
        try:
            try:
                if how == "return":
                    return trace("value", n)
                if how == "break":
                    break
                if how == "continue":
                    continue
                raise KeyError(how)
            finally:
                trace("inner")
        except LookupError as error:
            trace(repr(error))
        else:
            trace("else")
        finally:
            trace("outer")
    else:
        trace("no break")


def overridden():
    try:
        raise ValueError
    finally:
        return "finally"


for how in ["return", "break", "continue", "raise"]:
    print(leaving(how))
print(overridden(), trace("a", 1) < trace("b", 0) < trace("c", 2), trace("d", 0) or trace("e", []) or "last")

try:
    try:
        assert 1 > 2, "no"
    except AssertionError as error:
        raise RuntimeError("wrapped", 2) from error
except Exception as outer:
    print(outer, outer.args, isinstance(outer, (KeyError, RuntimeError)))
try:
    error
except NameError as gone:
    print(gone)

a, (b, *c), *d = 1, "xyz"
a, b = b, a
items = [0, 1]
i = items[i := 1] = 0
print(a, b, c, d, items, i)
for target in [(1,), (1, 2, 3), 5]:
    try:
        a, b = target
    except (ValueError, TypeError) as error:
        print(type(error).__name__)

lazy = (trace(n, n) for n in range(6))
print("made", next(lazy), 2 in lazy, list(zip(lazy, "a")), list(lazy), list(lazy), next(lazy, "spent"))
growing = [1]
for n in growing:
    if n < 3:
        growing.append(n + 1)
print(growing)
table = {1: 2}
for key in table:
    table[key + 1] = 0
