from typing import List, Optional


def shape(a, b=2, /, c=3, *rest, key, other=None, **named) -> Optional[List[int]]:
    return a, b, c, rest, key, other, named


print(shape(1, key=0), shape(1, 2, 3, 4, 5, key=6, a=7), shape(*"ab", **{"key": 1}, z=2))
for call in [lambda: shape(), lambda: shape(1), lambda: shape(1, 2, 3, c=4, key=0), lambda: len(1, 2), lambda: (5)()]:
    try:
        call()
    except TypeError:
        print("TypeError")


def remember(item, seen=[]):
    seen.append(item)
    return seen


def counter():
    count: int = 0

    def step(by=1):
        nonlocal count
        count += by
        return count

    return step


def bump():
    global total
    total += 1


def unbound():
    print(total)
    total = 1


def twice(f):
    return lambda *args: f(f(*args))


@twice
def double(n):
    """A docstring."""
    return n * 2


total, step = 0, counter()
bump(), step(), remember(1)
print(total, step(by=5), remember(2), double(3))
try:
    unbound()
except NameError as error:
    print(error)

for i in range(3):
    pass
print(i, [i for i in "ab"], i, [f() for f in [lambda: i for i in range(2)]], [f() for f in [lambda i=i: i for i in range(2)]])
print([y for x in range(4) if (y := x * x) > 1], y, any((z := n) > 1 for n in range(5)), z)
list = [3, 1]
print(sorted(list), max(list, key=lambda n: -n), str.upper("a"), [*map(list.index, list)])
if __name__ == "__main__":
    print("main")

from typing import Any, Dict, Optional, cast

Row = Optional[Dict[str, Any]] | None
print(cast(Row, 1), [isinstance(x, int | float | None) for x in (1, 1.5, None, "a")])
