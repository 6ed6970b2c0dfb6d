function build(depth) {
  if (depth === 0) return { kind: "var" };
  if (depth % 3 === 0) return { kind: "add", left: build(depth - 1), right: build(depth - 1) };
  if (depth % 3 === 1) return { kind: "mul", left: build(depth - 1), right: { kind: "num", value: depth } };
  return { kind: "pair", parts: [build(depth - 1), build(depth - 1)] };
}
function evaluate(node, x) {
  switch (node.kind) {
    case "num": return node.value;
    case "add": return evaluate(node.left, x) + evaluate(node.right, x);
    case "mul": return evaluate(node.left, x) * evaluate(node.right, x) % 1009;
    case "pair": return evaluate(node.parts[0], x) + 2 * evaluate(node.parts[1], x);
    default: return x;
  }
}
const tree = build(12);
let total = 0;
for (let x = 0; x < 1000; x++) total += evaluate(tree, x);
return total;
