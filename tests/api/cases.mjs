// Reads a `.cases` file and gives its host, both as tests/scripts/README.md describes. tests/native/ has their twins.
import { posix } from "node:path";
import { setTimeout } from "node:timers/promises";

import { NotPerformed } from "myxo-wasm";

export const natives = {
  echo: ([value]) => value,
  spend: () => "paid",
  notify: () => "sent",
  lookup: ([id]) => ({ id, tags: ["a", "b"], owner: null }),
  broken() {
    throw new Error("host is down");
  },
  declined() {
    throw new NotPerformed("nothing was done");
  },
  slow: ([value, ms = 5], { signal }) => setTimeout(ms, value, { signal }),
  pay: { call: () => "paid", max: 5, total: 10 },
  refund: { call: () => "refunded", meter: { field: "amount" }, total: 10 },
  ping: { call: () => "pong", perRun: 2 },
  mail: {
    call: () => "mailed",
    parameters: [
      { title: "to", type: "string" },
      { title: "copies", type: "integer", minimum: 1 },
    ],
  },
  danger: { call: () => "ran", unsafe: true },
};

/** A `moduleLoader` for sources by path. */
export const loaderFor = (modules) => (path, fromKey) => {
  const key = posix.join(posix.dirname(fromKey ?? "."), path);
  if (!Object.hasOwn(modules, key)) throw new Error("no such module");
  return { key, source: modules[key] };
};

const ERROR =
  /^(?<kinds>[\w|]+)(?: (?!line |column |in )(?<code>[\w-]+))?(?: line (?<line>\d+))?(?: column (?<column>\d+))?(?: in (?<file>[^:]+))?(?:: (?<text>.*))?$/;

const sections = {
  options: (argument) => JSON.parse(argument),
  output: (_, body) => body,
  error: (argument) => ERROR.exec(argument).groups,
  value: (argument) => JSON.parse(argument),
  audit: (argument) => argument.split(" ").filter(Boolean),
  tests: (_, body) => body.trim().split("\n"),
  steps: Number,
  peak: Number,
  heavy: () => true,
  memoized: () => true,
};

function parseCase(block) {
  const [head, ...rest] = block.split(/^--- /m);
  const [, name, source] = /^(\S+)\n([^]*)$/.exec(head);
  const parsed = { name, source, modules: {}, output: "" };
  for (const section of rest) {
    const [, key, argument, body] = /^(\w+) ?(.*)\n?([^]*)$/.exec(section);
    if (key === "module") parsed.modules[argument] = body;
    else if (Object.hasOwn(sections, key)) parsed[key] = sections[key](argument, body);
    else throw new Error(`${name}: unknown section "${key}"`);
  }
  return parsed;
}

export const parseCases = (text) => text.split(/^=== /m).slice(1).map(parseCase);
