// Generates whole programs for the host of tests/scripts/README.md, and runs them in WebAssembly.
import { execute } from "myxo-wasm";

import { loaderFor, natives } from "../api/cases.mjs";
import { Dice } from "./dice.mjs";
import { Place } from "./place.mjs";
import { agent, seeding, statement } from "./statements.mjs";

const CAPABILITIES = ["echo", "spend", "notify", "pay", "refund", "ping", "broken", "declined"];
const GLOBALS = { a: 40, word: "host", xs: [4, 2] };

/** PROGRAMS=100 tries a hundred times as many, and FIRST_SEED others. */
const { PROGRAMS = 1, FIRST_SEED = 0 } = process.env;

function manifest(dice, capabilities) {
  const bounded = (name) => {
    if (name === "echo" || name === "slow") return name;
    const bounds = [`max ${2 + dice.below(5)}`, `total ${dice.below(15)}`, `per_run ${dice.below(5)}`];
    const chosen = bounds.filter(() => dice.percent(45));
    return chosen.length > 0 ? `${name}(${chosen.join(", ")})` : name;
  };
  return `needs ${capabilities.map(bounded).join(", ")}`;
}

function file(place, size, imports = []) {
  const { dice, capabilities } = place;
  return [
    manifest(dice, capabilities),
    ...["number", "number", "string", "list", "mesh"].filter(() => size > 3).map((type) => seeding(place, type)),
    agent(place, "leaf"),
    ...imports,
    ...Array.from({ length: size }, () => statement(place)),
  ];
}

export function programFor(seed, { size = 12, ...traits }) {
  const dice = new Dice(seed);
  const capabilities = [...new Set(["spend", ...dice.several(2, 5, () => dice.pick(CAPABILITIES))])];
  if (traits.isTimed) capabilities.push("slow");
  const place = () => new Place(dice, traits, { capabilities });

  const modules = {};
  const imports = [];
  if (dice.percent(20)) {
    const inModule = place();
    modules["lib.myx"] = [...file(inModule, 2), `seed helper = ${inModule.name("leaf")}`, "expose helper"].join("\n");
    const granted = capabilities.filter((name) => ["echo", "slow", "spend"].includes(name) || dice.percent(50));
    imports.push(`weave "lib.myx" granting ${granted.join(", ")}`, "seed f = helper");
  }

  const main = place();
  const lines = file(main, size, imports);
  const source = [
    ...lines,
    `report [${["number", "string", "list", "mesh"].flatMap((type) => main.name(type) ?? []).join(", ")}]`,
  ];
  const [strict, globals] = [dice.percent(30), dice.percent(25) ? GLOBALS : {}];
  return { seed, source: `${source.join("\n")}\n`, modules, strict, globals };
}

/**
 * With `isTimed` they wait for natives, time out and route, so no two runs need agree. With `readsMesh` they look at
 * strengths, which memoization changes. `size` is the number of top-level statements.
 */
export function programs(count, traits = {}) {
  return Array.from({ length: count * PROGRAMS }, (_, index) => programFor(Number(FIRST_SEED) + index, traits));
}

export function optionsOf({ modules, strict, globals }) {
  return { natives, moduleLoader: loaderFor(modules), strict, globals, seed: 0, timeoutMs: Infinity };
}

export const runOf = (program, options) => execute(program.source, { ...optionsOf(program), ...options });

/** All that a failure needs to be repeated by hand. */
export function describe({ seed, source, modules, ...options }) {
  const files = Object.entries(modules).map(([name, text]) => `--- module ${name}\n${text}\n`);
  return `seed ${seed}, with ${JSON.stringify(options)}:\n${source}${files.join("")}`;
}
