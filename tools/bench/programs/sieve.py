# List growth, reads and writes.
def primes(limit, seen):
    for _ in range(limit + 1):
        seen.append(False)
    found = 0
    i = 2
    while i <= limit:
        if not seen[i]:
            found += 1
            j = i * i
            while j <= limit:
                seen[j] = True
                j += i
        i += 1
    return found


total = 0
for _ in range(10):
    total += primes(300000, [])
total
