# Nested indexing: the cheapest way down a grid, with `min` in the inner loop.
def cheapest(costs, width):
    best = [costs[0]]
    for y in range(1, len(costs)):
        best.append([])
        for x in range(width):
            above = min(best[y - 1][max(x - 1, 0)], best[y - 1][x], best[y - 1][min(x + 1, width - 1)])
            best[y].append(above + costs[y][x])
    return best[-1][width // 2]


costs = []
state = 1
for _ in range(500):
    row = []
    for _ in range(200):
        state = state * 75 % 65537
        row.append(state % 100)
    costs.append(row)
total = 0
for _ in range(5):
    total += cheapest(costs, 200)
total
