// The same programs on each engine, against Lua.
import { programs, sourceOf } from "../programs.mjs";
import { formatMs, geometricMean, printHeader, printRow } from "../table.mjs";

const BASELINE = "lua";

const ratio = (times, engine) => times[engine].median / times[BASELINE].median;

export async function reportPrograms(host, { program: names, engine: timed, rounds }) {
  const compared = timed.includes(BASELINE) ? timed.filter((engine) => engine !== BASELINE) : [];
  printHeader(host.title, ...timed.map((engine) => `${engine} ms`), ...compared.map((e) => `${e} / ${BASELINE}`));

  const rows = [];
  for (const name of names) {
    const sources = Object.fromEntries(timed.map((engine) => [engine, sourceOf(name, engine)]));
    const times = await host.call("timeProgram", { name, sources, expected: programs[name].result }, rounds);
    rows.push(times);
    printRow(name, ...timed.map((e) => formatMs(times[e])), ...compared.map((e) => ratio(times, e).toFixed(2)));
  }

  if (compared.length === 0) return;
  for (const [label, summary] of [
    ["Geometric mean", geometricMean],
    ["Worst", (ratios) => Math.max(...ratios)],
  ]) {
    const figures = compared.map((engine) => summary(rows.map((times) => ratio(times, engine))).toFixed(2));
    printRow(label, ...timed.map(() => ""), ...figures);
  }
}
