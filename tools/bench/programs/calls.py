# Recursive calls.
def fib(n, base):
    if n < 2:
        return n
    return fib(n - 1, base) + fib(n - 2, base)


fib(32, [])
