local sqrt, floor, abs = math.sqrt, math.floor, math.abs
local xs, ys = { 0.0, 4.0, -3.0, 1.0, 7.0 }, { 0.0, 1.0, 5.0, -6.0, 2.0 }
local vx, vy = { 0.0, 0.0, 0.0, 0.0, 0.0 }, { 0.0, 0.0, 0.0, 0.0, 0.0 }
local pull, spread = 0.001, 0
for _ = 1, 15000 do
  for i = 1, 5 do
    for j = 1, 5 do
      if i ~= j then
        local dx, dy = xs[j] - xs[i], ys[j] - ys[i]
        local distance = sqrt(dx * dx + dy * dy + 1)
        vx[i] = vx[i] + pull * dx / distance
        vy[i] = vy[i] + pull * dy / distance
        spread = spread + floor(abs(dx))
      end
    end
  end
  for i = 1, 5 do
    xs[i] = xs[i] + vx[i]
    ys[i] = ys[i] + vy[i]
  end
end
return spread
