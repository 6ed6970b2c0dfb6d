local regions = { "north", "south", "east", "west", "centre" }
local by_number, by_cell, by_region, state = {}, {}, {}, 1
for _ = 1, 200000 do
  state = state * 75 % 65537
  local id = state % 3000
  by_number[id] = (by_number[id] or 0) + 1
  local cell = state % 40 .. "," .. state % 37
  if by_cell[cell] == nil then by_cell[cell] = id end
  local region = regions[state % 5 + 1]
  by_region[region] = (by_region[region] or 0) + id
end
local total = by_number[7] + by_region.east
for _, id in pairs(by_cell) do total = total + id end
return total
