const regions = ["north", "south", "east", "west", "centre"];
const byNumber = {}, byCell = {}, byRegion = {};
let state = 1;
for (let k = 0; k < 200000; k++) {
  state = state * 75 % 65537;
  const id = state % 3000;
  byNumber[id] = (byNumber[id] || 0) + 1;
  const cell = `${state % 40},${state % 37}`;
  if (!(cell in byCell)) byCell[cell] = id;
  const region = regions[state % 5];
  byRegion[region] = (byRegion[region] || 0) + id;
}
let total = byNumber[7] + byRegion.east;
for (const cell in byCell) total += byCell[cell];
return total;
