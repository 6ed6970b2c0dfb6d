function cheapest(costs, width) {
  const best = [costs[0]];
  for (let y = 1; y < costs.length; y++) {
    best.push([]);
    for (let x = 0; x < width; x++) {
      const above = Math.min(best[y - 1][Math.max(x - 1, 0)], best[y - 1][x], best[y - 1][Math.min(x + 1, width - 1)]);
      best[y][x] = above + costs[y][x];
    }
  }
  return best.at(-1)[Math.floor(width / 2)];
}
const costs = [];
let state = 1;
for (let y = 0; y < 500; y++) {
  const row = [];
  for (let x = 0; x < 200; x++) {
    state = state * 75 % 65537;
    row.push(state % 100);
  }
  costs.push(row);
}
let total = 0;
for (let k = 0; k < 5; k++) total += cheapest(costs, 200);
return total;
