// The programs in examples/corpus.
import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { check, execute, init, runTests } from "../../dist/wasm/index.js";

const corpus = new URL("../../examples/corpus/", import.meta.url);
const files = readdirSync(corpus, { recursive: true }).filter((file) => file.endsWith(".myx"));
const read = (file) => readFileSync(new URL(file, corpus), "utf8");

beforeAll(() => init());

test("has 20 programs, each of which opens with a comment", () => {
  expect(files).toHaveLength(20);
  expect(files.filter((file) => !read(file).startsWith("# "))).toEqual([]);
});

test.each(files)("%s emits what it says", async (file) => {
  const source = read(file);
  const expected = source.split("\n# Output:\n")[1].replace(/^# /gm, "");
  expect(check(source)).toEqual([]);
  expect(await execute(source)).toMatchObject({ error: null, output: expected });
  if (/^test "/m.test(source)) expect(runTests(source, { capture: true })).toMatchObject({ passed: 1, failed: 0 });
});
