local min, max = math.min, math.max
local function cheapest(costs, width)
  local best = { costs[1] }
  for y = 2, #costs do
    best[y] = {}
    for x = 1, width do
      local above = min(best[y - 1][max(x - 1, 1)], best[y - 1][x], best[y - 1][min(x + 1, width)])
      best[y][x] = above + costs[y][x]
    end
  end
  return best[#best][width // 2 + 1]
end
local costs, state = {}, 1
for _ = 1, 500 do
  local row = {}
  for x = 1, 200 do
    state = state * 75 % 65537
    row[x] = state % 100
  end
  costs[#costs + 1] = row
end
local total = 0
for _ = 1, 5 do total = total + cheapest(costs, 200) end
return total
