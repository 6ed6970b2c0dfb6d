// The package as it is built now, packed and installed. install.slow.mjs builds it from nothing, and tries other Nodes.
import { rmSync } from "node:fs";
import path from "node:path";

import { afterAll, beforeAll, expect, test } from "vitest";

import { root } from "../../tools/build/commands.mjs";
import { testInstalled } from "./installed.mjs";
import { newFolder, outputIn, packAsBuilt } from "./project.mjs";

const folder = newFolder();
let tarball;

beforeAll(async () => void (tarball = await packAsBuilt(folder)));
afterAll(() => rmSync(folder, { recursive: true }));

const verdictOf = (tool, ...args) => outputIn(folder, path.join(root, "node_modules/.bin", tool), [tarball, ...args]);

test("publint has nothing to say", async () => {
  expect(await verdictOf("publint", "--strict")).toContain("All good!");
});

test("its types resolve for every kind of importer", async () => {
  // It is ES modules only, and the prompt is no module.
  const verdict = await verdictOf("attw", "--profile", "esm-only", "--exclude-entrypoints", "MYXO_PROMPT.md");
  expect(verdict).toContain("myxo-wasm/lc");
});

testInstalled(() => tarball, { nodes: [process.execPath], minimize: false });
