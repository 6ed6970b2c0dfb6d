# Work done directly on globals, as most short generated scripts are written.
best = 0
start = 1
while start < 30000:
    n = start
    steps = 0
    while n != 1:
        if n % 2 == 0:
            n = n // 2
        else:
            n = 3 * n + 1
        steps += 1
    best = max(best, steps)
    start += 1
best
