// The programs' Python twins, here and on the other two ways to sandbox Python in Node.
import { LIMITS, runMyxo } from "../hosted/engines.mjs";
import { measure } from "../measure.mjs";
import { programs, pythonOf } from "../programs.mjs";
import { formatMs, geometricMean, printHeader, printRow } from "../table.mjs";

const PEERS = ["pyodide", "monty"];

export async function reportPython({ program: names, rounds }) {
  const [{ loadPyodide }, { Monty }] = await Promise.all([import("pyodide"), import("@pydantic/monty")]);
  const pyodide = await loadPyodide();
  printHeader(
    "Python",
    ...["myxo", ...PEERS].map((engine) => `${engine} ms`),
    ...PEERS.map((peer) => `myxo / ${peer}`),
  );
  const rows = [];
  for (const name of names) {
    const source = pythonOf(name);
    const ways = {
      myxo: async () => (await runMyxo(source, { ...LIMITS, language: "python" })).value,
      pyodide: () => pyodide.runPython(source, { globals: pyodide.toPy({}) }),
      monty: () => new Monty(source).run(),
    };
    const times = await measure({ name, ways, expected: programs[name].result }, rounds);
    const ratios = PEERS.map((peer) => times.myxo.median / times[peer].median);
    rows.push(ratios);
    printRow(name, ...Object.values(times).map(formatMs), ...ratios.map((ratio) => ratio.toFixed(2)));
  }
  printRow("Geometric mean", "", "", "", ...PEERS.map((_, i) => geometricMean(rows.map((row) => row[i])).toFixed(2)));
}
