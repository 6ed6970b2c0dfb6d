local function build(depth)
  if depth == 0 then return { kind = "var" } end
  if depth % 3 == 0 then return { kind = "add", left = build(depth - 1), right = build(depth - 1) } end
  if depth % 3 == 1 then return { kind = "mul", left = build(depth - 1), right = { kind = "num", value = depth } } end
  return { kind = "pair", parts = { build(depth - 1), build(depth - 1) } }
end
local function evaluate(node, x)
  local kind = node.kind
  if kind == "num" then return node.value end
  if kind == "add" then return evaluate(node.left, x) + evaluate(node.right, x) end
  if kind == "mul" then return evaluate(node.left, x) * evaluate(node.right, x) % 1009 end
  if kind == "pair" then return evaluate(node.parts[1], x) + 2 * evaluate(node.parts[2], x) end
  return x
end
local tree, total = build(12), 0
for x = 0, 1000 - 1 do total = total + evaluate(tree, x) end
return total
