// How much longer ten times the work takes. Lua gives the result that Myxo must match at each size.
import { LIMITS, loaded } from "../hosted/engines.mjs";
import { measure } from "../measure.mjs";
import { programs, sourceOf } from "../programs.mjs";
import { formatMs, printHeader, printRow } from "../table.mjs";

const ENGINES = ["myxo", "lua"];
const LARGER_LIMITS = Object.fromEntries(Object.entries(LIMITS).map(([name, limit]) => [name, 20 * limit]));

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

/** Nothing in it is called, so nearly all its time is the compiler's. */
function longSource(agents) {
  const myxo = (i) => `agent f${i}(xs, n) {
  for each x in xs { when x["id"] == n + ${i} { report "item {n}" } }
  report [n * 2, { id: ${i} }]
}`;
  const lua = (i) => `function f${i}(xs, n)
  for _, x in ipairs(xs) do if x.id == n + ${i} then return "item " .. n end end
  return { n * 2, { id = ${i} } }
end`;
  return { myxo: `${lines(agents, myxo)}\nreport 1`, lua: `${lines(agents, lua)}\nreturn 1` };
}

function sourcesAtBothSizes(name) {
  const { size, tenTimes } = programs[name];
  const at = (wanted) =>
    ENGINES.map((engine) => [engine, sourceOf(name, engine).replaceAll(new RegExp(`\\b${size}\\b`, "g"), wanted)]);
  return [size, tenTimes].map((wanted) => Object.fromEntries(at(wanted)));
}

async function reportRow(name, sizes, rounds) {
  const [myxo, lua] = await Promise.all(ENGINES.map(loaded));
  const ways = {};
  for (const [i, sources] of sizes.entries()) {
    const expected = await lua(sources.lua);
    ways[`myxo ${i}`] = async () => (await myxo(sources.myxo, LARGER_LIMITS)) === expected;
    ways[`lua ${i}`] = async () => (await lua(sources.lua)) === expected;
  }
  const times = await measure({ name, ways, expected: true }, { timed: Math.min(rounds.timed, 3), warmUp: 1 });
  const growth = (engine) => (times[`${engine} 1`].median / times[`${engine} 0`].median).toFixed(1);
  printRow(name, formatMs(times["myxo 0"]), formatMs(times["myxo 1"]), ...ENGINES.map(growth));
}

export async function reportScaling({ program: names, rounds }) {
  printHeader("Scaling", "myxo ms", "ten times, ms", "myxo's growth", "lua's growth");
  await reportRow("compiling", [longSource(2000), longSource(20_000)], rounds);
  for (const name of names) await reportRow(name, sourcesAtBothSizes(name), rounds);
}
