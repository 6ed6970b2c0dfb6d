# Making closures, and calling ones that share and change what they captured.
def counter(step):
    count = 0

    def advance():
        nonlocal count
        count += step
        return count

    return advance


def compose(f, g):
    return lambda x: g(f(x))


total = 0
for i in range(150000):
    following = counter(i % 7)
    both = compose(lambda x: x + following(), lambda x: x * 2 % 1009)
    for _ in range(4):
        total = both(total)
total
