// Fuzzes journals where they are read: in TypeScript, which libFuzzer can't see into. It mangles recorded journals, by
// their bytes or by their structure, and replays each through `execute`. The `replay` target has the engine's side.
import { writeFileSync } from "node:fs";

import { compile, execute, init } from "myxo-wasm";

import { loadedEngine } from "../../dist/wasm/engine/load.js";
import { natives } from "../api/cases.mjs";
import { randomFrom } from "../grammar/sampler.mjs";

const SOURCES = [
  'needs lookup, echo\nreport [lookup(1), echo([0 * -1, { b: "é", a: [void] }])]',
  "needs pay, broken, ask\nattempt { broken() } rescue e { emit e }\nattempt { pay(9) } rescue e { pay(2) }\nask(1)",
  "needs later\nseed a = spawn later(1)\nseed b = spawn later(2)\nemit await(b), await(a)",
  'needs echo\nweave "m.myx" as m granting echo\nreport m["f"](1)',
  'needs later\nspawn later(1)\nemit await(spawn select([channel()], 0)), route("r", [later, len])("ab")',
  "agent f(x) { emit x\nreport [x] }\nreport gather [dispatch f(1)]",
];

const OPTIONS = {
  natives: { ...natives, later: async ([value]) => value, ask: { call: () => 1, confirm: true } },
  approve: () => true,
  moduleLoader: () => ({ key: "m.myx", source: "needs echo\nagent f(x) { report echo(x) }\nexpose f" }),
  maxSteps: 5000,
  maxMemory: 1 << 20,
};

const nested = (depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth));

const ODD_VALUES = [
  ...[undefined, null, true, 0, 1, 2, 3, -1, 0.5, 2 ** 32, 2 ** 53, 2 ** 62 - 512, 1e308],
  ...["", "\0", "\uD800", "__proto__", "call", "load", "clock", "task", "request", "answer", "approval", "end"],
  ...["returned", "threw", "notPerformed", "declined", "tooLarge", "timedOut", "limit", "failed", "max-memory"],
  ...[[], {}, ["call"], { number: "NaN" }, { number: 1 }, { mesh: ["k"] }, { mesh: ["k", 1, "k", 2] }],
  ...[{ mesh: [], number: [] }, { toString: 0 }, { type: "end" }],
];
const TOO_DEEP = [nested(1001), nested(20_000)];

/** The engine's memory never shrinks, so even a small leak would pass this in time. */
const MOST_ENGINE_BYTES = 16 << 20;

/** Times differ from one recording to the next, which would make one seed's inputs differ too. */
function timeless(entry) {
  if (entry.type !== "answer") return entry.type === "request" ? { ...entry, time: 1 } : entry;
  const { to, value } = entry;
  return { ...entry, ms: 1, value: to === "clock" ? 1 : to === "task" ? value.with(3, 1) : value };
}

function mutatorOf(random) {
  const below = (count) => Math.floor(random() * count);
  const pick = (items) => items[below(items.length)];
  const slotsOf = (data) =>
    Object.entries(data).flatMap(([key, item]) => [[data, key], ...(item instanceof Object ? slotsOf(item) : [])]);

  function byBytes(text) {
    const at = below(text.length);
    try {
      return JSON.parse(text.slice(0, at) + pick([...'0123456789-e."[]{},:a', ""]) + text.slice(at + below(3)));
    } catch {
      return byBytes(text);
    }
  }

  function byStructure(text, other) {
    const journal = JSON.parse(text);
    const { entries } = journal;
    for (let count = below(3); count > 0; count--) {
      const taken = entries.splice(below(entries.length), pick([0, 1, 1, Infinity]));
      entries.splice(below(entries.length + 1), 0, ...pick([[], taken, [pick(JSON.parse(other).entries)]]));
    }
    const slots = slotsOf(journal);
    for (let count = below(3); count > 0; count--) {
      const [owner, key] = pick(slots);
      const [donor, itsKey] = pick(slots.filter(([, each]) => each === key));
      const isShared = random() < 0.3 && !(donor[itsKey] instanceof Object);
      owner[key] = isShared ? donor[itsKey] : pick(random() < 0.002 ? TOO_DEEP : ODD_VALUES);
    }
    return journal;
  }

  return { pick, mutate: (text, other) => (random() < 0.25 ? byBytes(text) : byStructure(text, other)) };
}

/** A mangled journal is refused by name, or its run ends with a result. Only a hang reaches the time limit. */
async function replay(script, journal) {
  try {
    const { error } = await execute(script, { ...OPTIONS, journal });
    if (error?.code === "timeout" && error.message.startsWith("the run took")) throw new Error("the replay hung");
    return error?.code ?? "ok";
  } catch (thrown) {
    if (!(thrown instanceof TypeError && thrown.message.startsWith("`journal"))) throw thrown;
    return "refused";
  }
}

/** Throws at the first finding, and keeps its journal in the file `artifact`. Returns a count of each ending. */
export async function fuzzJournals({ runs, seed, artifact }) {
  await init();
  const samples = [];
  for (const script of SOURCES.map((source) => compile(source))) {
    const { journal, error } = await execute(script, { ...OPTIONS, record: true, seed });
    if (error) throw new Error(`a sample failed: ${error.message}`);
    samples.push({
      script,
      text: JSON.stringify({ ...journal, runId: "run", entries: journal.entries.map(timeless) }),
    });
  }

  const { pick, mutate } = mutatorOf(randomFrom(seed));
  const endings = {};
  for (let count = 0; count < runs; count++) {
    const { script, text } = pick(samples);
    const journal = mutate(text, pick(samples).text);
    try {
      const ending = await replay(script, journal);
      endings[ending] = (endings[ending] ?? 0) + 1;
      if (loadedEngine().bindings.HEAPU8.length > MOST_ENGINE_BYTES) throw new Error("the engine leaks");
    } catch (cause) {
      console.error(cause);
      writeFileSync(artifact, JSON.stringify({ source: script.source, journal }));
      throw new Error(`input ${count + 1} is in ${artifact}`, { cause });
    }
  }
  return endings;
}
