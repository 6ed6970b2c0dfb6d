local function search(size, oldest_first)
  local distance = {}
  for node = 1, size do distance[node] = -1 end
  distance[1] = 0
  local waiting, head, tail, total = { 0 }, 1, 1, 0
  while head <= tail do
    local node
    if oldest_first then node, head = waiting[head], head + 1 else node, tail = waiting[tail], tail - 1 end
    total = (total + distance[node + 1]) % 1000003
    for _, next in ipairs({ (node * 2 + 1) % size, (node * 3 + 2) % size, (node + 7) % size }) do
      if distance[next + 1] < 0 then
        distance[next + 1] = distance[node + 1] + 1
        tail = tail + 1
        waiting[tail] = next
      end
    end
  end
  return total
end
return search(150000, true) + search(150000, false)
