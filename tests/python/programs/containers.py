import json
from collections import Counter, defaultdict

table = {1: "a", 1.0: "b", True: "c", (1, 2): None, "1": [1]}
print(table, [1] == [1], (1,) == [1], {1: 2} == {1.0: 2}, table.keys(), table.values(), {"a": 1}.items())
print({3, 1, 2}, set(range(20, 0, -3)), {8, 16, 0, 24} - {16}, set([5, 13, 21]) | {1}, set("aa"), set(), {1, 2} < {1, 2, 3})
loop = [1]
loop.append(loop)
same = alias = [1]
same += (2,)
same *= 2
print(loop, alias, [[0] * 2] * 2, sorted([(1, "b"), (1, "a"), (0, "z")], reverse=True), sorted("bBaA", key=str.lower))

words = Counter("the cat and the hat and the bat".split())
words.subtract(cat=3)
print(words, words["dog"], words.most_common(2), +words, words.total(), Counter(a=1) + Counter(a=2, b=0))
nested = defaultdict(lambda: defaultdict(int))
nested["a"]["b"] += 1
groups = defaultdict(list, x=[1])
groups["y"].append(2)
print({key: dict(inner) for key, inner in nested.items()}, groups, "z" in groups, groups.get("z"), isinstance(groups, dict))

print(json.dumps({"é": (1, 2.0, None), 3: {}, "🍄": "\n"}), json.dumps([{"b": [], "a": "é"}], indent=2, sort_keys=True, ensure_ascii=False))
print(json.loads(' {"a": [1, 1.0, 1e2, true], "id": 9007199254740993, "s": "\\u00e9"} '), json.dumps([1, {2}], separators=(",", ":"), default=list))
for attempt in [lambda: json.loads("{'a': 1}"), lambda: json.loads("[1,\n 2 3]"), lambda: json.dumps({1}), lambda: table["x"], lambda: [][0], lambda: "a" + 1, lambda: None.get("a"), lambda: sorted([1, "a"])]:
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__, error)

# A generator sees what the method that takes its items has done so far.
unique, more, seen, sums = [], [], set(), {}
unique.extend(x for x in [1, 2, 1, 3, 2] if x not in unique)
more += (x for x in [1, 2, 1] if x not in more)
seen.update(print("adding", x) or x for x in [10, 10] if x not in seen)
sums.update((key, sums.get(key, 0) + n) for key, n in [("a", 1), ("a", 2)])
try:
    unique.extend(int(x) for x in "45x")
except ValueError:
    print(unique, more, seen, sums)
try:
    first, second = (print("taking", n) for n in range(8))
except ValueError:
    first, *others = (n for n in range(3))
    print(first, others)
print(len({range(n, n + 2) for n in range(200)}), len({ValueError(n) for n in range(200)}))
print(len({(x for x in "ab") for _ in range(200)}))
