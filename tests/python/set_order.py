state = 1


def roll(limit):
    global state
    state = state * 48271 % 2147483647
    return state % limit


for _ in range(150):
    a, b = ({roll(300) - 40 for _ in range(roll(40))} for _ in "ab")
    print(a, a | b, a & b, a - b, a.copy(), {(n, n / 2) for n in a})
    a.update(b)
    a.discard(roll(50))
    print(a and a.pop(), a)
