local text = string.rep("total = (price + 42) * rate - discount_2 / 7; ", 8000)
local tokens, longest, word = 0, 0, ""
for i = 1, #text do
  local c = text:sub(i, i)
  if (c >= "a" and c <= "z") or (c >= "0" and c <= "9") or c == "_" then
    word = word .. c
  else
    if word ~= "" then
      tokens = tokens + 1
      longest = math.max(longest, #word)
      word = ""
    end
    if c ~= " " then tokens = tokens + 1 end
  end
end
local depth = 0
for c in text:gmatch(".") do
  if c == "(" then depth = depth + 2 elseif c == ")" then depth = depth - 1 end
end
return tokens + longest + depth
