# Allocation and garbage collection.
def grow(depth):
    if depth == 0:
        return []
    return [grow(depth - 1), grow(depth - 1)]


def size(tree):
    if len(tree) == 0:
        return 1
    return 1 + size(tree[0]) + size(tree[1])


keep = grow(15)
total = 0
for _ in range(100):
    total += size(grow(12))
total + size(keep)
