// Tries every manifest and grant along a chain of three files, and every way to reach a capability from them.
// What each should give comes from `mayCall`, which restates the language's rules and shares no code with the fence.
import { execute } from "myxo-wasm";
import { expect, test } from "vitest";

import { loaderFor } from "./cases.mjs";

const LISTS = [[], ["spend"], ["notify"], ["spend", "notify"]];
const [MAIN, MIDDLE, LEAF] = [0, 1, 2];

/** Every way to pick one value for each key. */
const combinations = (choices) =>
  Object.entries(choices).reduce(
    (sofar, [key, values]) => sofar.flatMap((picked) => values.map((value) => ({ ...picked, [key]: value }))),
    [{}],
  );

const needs = (names) => (names.length > 0 ? `needs ${names.join(", ")}\n` : "");
const granting = (names) => (names.length > 0 ? ` granting ${names.join(", ")}` : "");

/** Each file can name `spend` for another, and call what another has named. */
const TOOLS = "seed named = spend\nagent call(f) { f(1) }\nagent through_builtin(f) { map([1], f) }\n";
const MODULE_TOOLS = `${TOOLS}expose named\nexpose call\nexpose through_builtin\n`;

const ROUTES = combinations({
  site: [MAIN, MIDDLE, LEAF],
  namer: [MAIN, MIDDLE, LEAF],
  way: ["call", "through_builtin"],
});

/** Runs every route, and returns the ledger's outcomes and how many calls the host saw. */
async function observe({ main, middle, leaf, toMiddle = [], toLeaf = [], unsafe = false, ...options }) {
  let calls = 0;
  const source = `${needs(main)}weave "middle.myx" as middle${granting(toMiddle)}
    ${TOOLS}
    seed files = [{ "named": named, "call": call, "through_builtin": through_builtin }, middle, middle["leaf"]]
    for each route in routes {
      attempt { files[route["site"]][route["way"]](files[route["namer"]]["named"]) } rescue e { }
    }`;
  const { error, audit } = await execute(source, {
    ...options,
    globals: { routes: ROUTES },
    natives: { spend: { call: () => calls++, unsafe }, notify() {} },
    moduleLoader: loaderFor({
      "middle.myx": `${needs(middle)}weave "leaf.myx" as leaf${granting(toLeaf)}\nexpose leaf\n${MODULE_TOOLS}`,
      "leaf.myx": needs(leaf) + MODULE_TOOLS,
    }),
  });
  return { error: error?.kind, outcomes: audit.map((entry) => entry.outcome), calls };
}

const ledgerOf = (allowed) => ({
  error: undefined,
  outcomes: allowed.map((isAllowed) => (isAllowed ? "done" : "refused")),
  calls: allowed.filter(Boolean).length,
});

function mayCall(world, file, name) {
  if (file === LEAF) return world.leaf.includes(name) && world.toLeaf.includes(name) && mayCall(world, MIDDLE, name);
  if (file === MIDDLE)
    return world.middle.includes(name) && world.toMiddle.includes(name) && mayCall(world, MAIN, name);
  if (name === "spend" && world.unsafe) return world.allowUnsafe && world.main.includes(name);
  return world.main.includes(name) || (world.main.length === 0 && !world.requireManifest);
}

const HOSTS = combinations({ requireManifest: [false, true], unsafe: [false, true], allowUnsafe: [false, true] });

test.each(HOSTS)("a call needs both its site and its namer to be allowed it: %j", async (host) => {
  for (const files of combinations({ main: LISTS, middle: LISTS, leaf: LISTS, toMiddle: LISTS, toLeaf: LISTS })) {
    const world = { ...host, ...files };
    const canWeave =
      world.toMiddle.every((name) => mayCall(world, MAIN, name)) &&
      world.toLeaf.every((name) => mayCall(world, MIDDLE, name));
    const expected = canWeave
      ? ledgerOf(ROUTES.map(({ site, namer }) => mayCall(world, site, "spend") && mayCall(world, namer, "spend")))
      : { error: "fence", outcomes: ["refused"], calls: 0 };
    expect(await observe(world), JSON.stringify(world)).toEqual(expected);
  }
});
