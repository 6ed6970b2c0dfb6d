// `npm run fuzz`: runs the targets one after another, each from the repository's own cases and what it kept before.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

import { NATIVE_BUILD } from "../../tools/build/builds.mjs";
import { announce, root, run } from "../../tools/build/commands.mjs";
import { parseCases } from "../api/cases.mjs";
import { fuzzJournals } from "./journal.mjs";

const WORK = "build/fuzz";
const LONGEST_INPUT = 800;

const read = (file) => readFileSync(path.join(root, file), "utf8");

const scriptsIn = (isPython) =>
  readdirSync(path.join(root, "tests/scripts"), { recursive: true })
    .filter((file) => file.endsWith(".cases") && file.startsWith("python") === isPython)
    .sort()
    .flatMap((file) => parseCases(read(`tests/scripts/${file}`)))
    .map(({ source, modules }) => [source, ...Object.values(modules)].join("\f"));

const scripts = scriptsIn(false);

const SEEDS = {
  python: scriptsIn(true),
  parser: scripts,
  format: scripts,
  vm: scripts,
  replay: scripts.filter((source) => /needs|weave|gather|select|route|schedule/.test(source)),
  json: [read("tsconfig.base.json")],
  date: ["2025-03-09T14:30:00.5+01:00"],
  cents: ["1,234.50"],
  csv: ['\uFEFFa;b\r\n"1\n""";=2\r\n'],
  regex: ["(?i)^(a+|[^b-d]){1,3}?\\b\faAé b"],
  lc: JSON.parse(read("tests/lc/check.json")).map(({ spec, flow }) => `${spec}\f${flow}`),
};
const TARGETS = [...Object.keys(SEEDS), "journal"];

async function fuzzNative(target, runs, seed) {
  const corpus = path.join(WORK, target);
  mkdirSync(path.join(root, corpus), { recursive: true });
  // libFuzzer counts each seed as a run, so a short pass takes only some, and has runs left for new inputs.
  const stride = Math.ceil((4 * SEEDS[target].length) / runs);
  for (const [index, text] of SEEDS[target].entries()) {
    if (index % stride === 0) writeFileSync(path.join(root, corpus, `seed-${index}`), text);
  }
  const flags = {
    runs,
    seed,
    max_len: LONGEST_INPUT,
    timeout: 60,
    reload: 0,
    print_final_stats: 1,
    print_funcs: 0,
    verbosity: 0,
  };
  await run(path.join(NATIVE_BUILD, "tests/myxo_fuzz"), [
    `--target=${target}`,
    `-artifact_prefix=${corpus}-`,
    ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`),
    corpus,
  ]);
}

async function main() {
  const options = { runs: { type: "string", default: "2000" }, seed: { type: "string", default: "1" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [runs, seed] = [values.runs, values.seed].map(Number);
  if (![runs, seed].every((count) => Number.isInteger(count) && count > 0)) {
    throw new Error("--runs and --seed take a whole number of 1 or more.");
  }
  const unknown = positionals.find((name) => !TARGETS.includes(name));
  if (unknown !== undefined) throw new Error(`There is no target "${unknown}". Choose from: ${TARGETS.join(", ")}.`);

  mkdirSync(path.join(root, WORK), { recursive: true });
  for (const target of positionals.length > 0 ? positionals : TARGETS) {
    announce(`Fuzzing ${target}`);
    if (target !== "journal") await fuzzNative(target, runs, seed);
    else console.error(await fuzzJournals({ runs, seed, artifact: path.join(root, WORK, "journal-crash.json") }));
    console.log(`${target}: ${runs} inputs with seed ${seed}, and no finding`);
  }
}

try {
  await main();
} catch (error) {
  console.error(`\n${error.message}`);
  process.exitCode = 1;
}
