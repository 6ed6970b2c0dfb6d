// `onMesh`: the host's picture of what a run strengthened and memoized.
import { execute, init, run } from "myxo-wasm";
import { beforeAll, expect, test } from "vitest";

beforeAll(() => init());

async function traced(source, options) {
  let mesh;
  const result = await execute(source, { ...options, onMesh: (given) => (mesh = given) });
  return { ...result, mesh };
}

const SQUARES = "agent square(n) { report n * n }\nfor each n in [1, 2, 1, 2, 1] { square(n) }";

test("pathways come strongest first, as the script's own `mesh()` has them", async () => {
  const source = 'seed idle = "a"\nseed used = [1]\nseed gone = 1\ndecay gone\nlen(used) + len(used)\nreport mesh()';
  const { mesh, value } = await traced(source, { globals: { given: null } });

  expect(mesh.pathways).toEqual([
    { name: "used", type: "list", strength: 3 },
    { name: "given", type: "void", strength: 1 },
    { name: "idle", type: "string", strength: 1 },
  ]);
  expect(mesh.pathways.map(({ name, strength }) => [name, strength])).toEqual(Object.entries(value));
});

test("an agent's hits and cached results are counted, in a module too", async () => {
  const moduleLoader = (key) => ({ key, source: `\n${SQUARES}` });
  const { mesh } = await traced(`agent one() { report 1 }\none()\nweave "lib.myx"`, { moduleLoader, promoteAt: 0 });

  expect(mesh.memoized).toEqual([
    { agent: "square", file: "lib.myx", line: 2, hits: 3, cachedResults: 2 },
    { agent: "one", line: 1, hits: 0, cachedResults: 1 },
  ]);
});

test("looking changes neither the result nor the usage", async () => {
  const essence = ({ value, usage }) => [value, usage.steps, usage.peakBytes];
  const source = `${SQUARES}\nreport mesh()`;
  expect(essence(await traced(source))).toEqual(essence(await execute(source)));
});

test.for([
  ["a failure", 'seed kept = 1\nfail "no"', {}, ["kept"]],
  ["the step limit", "seed kept = 1\nreinforce live { }", { maxSteps: 100 }, ["kept"]],
  ["the memory limit", "seed kept = []\nreinforce live { push(kept, [1]) }", { maxMemory: 1 << 16 }, ["kept"]],
  ["no memory to start in", "seed kept = 1", { maxMemory: 1 }, []],
  ["a syntax error", "seed kept =", {}, []],
])("it comes after %s", async ([, source, options, names]) => {
  const { ok, mesh } = await traced(source, options);
  expect([ok, mesh.pathways.map(({ name }) => name)]).toEqual([false, names]);
});

test("each list keeps its top 1,000 rows and counts the rest", () => {
  const agents = Array.from({ length: 1200 }, (_, n) => `agent f${n}() { report 1 }\nf${n}()`);
  let mesh;
  run(`${agents.join("\n")}\nf1199()`, { promoteAt: 0, onMesh: (given) => (mesh = given) });

  expect([mesh.pathways.length, mesh.omittedPathways, mesh.pathways[0].name]).toEqual([1000, 200, "f1199"]);
  expect([mesh.memoized.length, mesh.omittedMemoized, mesh.memoized[0].agent]).toEqual([1000, 200, "f1199"]);
});
