// Compiling changes nothing that a script or its host can see. compare.mjs makes the long search.
import { expect, test } from "vitest";

import { compare } from "./differences.mjs";
import { watchCompiling } from "./modules.mjs";

const COUNT = 600;

test("generated programs give the same value, output, error, usage, strengths and ledger", async () => {
  const { sizes, failures } = watchCompiling();
  const endings = new Set();
  for (let seed = 0; seed < COUNT; seed++) {
    const { source, compiled, interpreted } = await compare(seed);
    expect(compiled, `seed ${seed}:\n${source}`).toEqual(interpreted);
    endings.add(compiled.error?.kind === "limit" ? compiled.error.code : "other");
  }
  expect(failures).toEqual([]);
  expect(sizes.length).toBeGreaterThan(0.95 * COUNT);
  expect([...endings]).toEqual(expect.arrayContaining(["max-steps", "max-memory", "other"]));
});
