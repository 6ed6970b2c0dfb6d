# An evaluator that tells tagged dicts apart.
def build(depth):
    if depth == 0:
        return {"kind": "var"}
    if depth % 3 == 0:
        return {"kind": "add", "left": build(depth - 1), "right": build(depth - 1)}
    if depth % 3 == 1:
        return {"kind": "mul", "left": build(depth - 1), "right": {"kind": "num", "value": depth}}
    return {"kind": "pair", "parts": [build(depth - 1), build(depth - 1)]}


def evaluate(node, x):
    kind = node["kind"]
    if kind == "num":
        return node["value"]
    if kind == "add":
        return evaluate(node["left"], x) + evaluate(node["right"], x)
    if kind == "mul":
        return evaluate(node["left"], x) * evaluate(node["right"], x) % 1009
    if kind == "pair":
        a, b = node["parts"]
        return evaluate(a, x) + 2 * evaluate(b, x)
    return x


tree = build(12)
total = 0
for x in range(1000):
    total += evaluate(tree, x)
total
