# String building, splitting and counting by computed key.
parts = []
state = 1
for _ in range(100000):
    state = state * 75 % 65537
    parts.append(f"w{state % 5000}")
text = " ".join(parts)
total = 0
for _ in range(5):
    counts = {}
    for word in text.split(" "):
        key = word.upper()
        counts[key] = counts.get(key, 0) + 1
    total += len(counts) + counts["W7"]
total
