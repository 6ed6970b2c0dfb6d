// The option `tests`: a script's test blocks under `execute`.
import { execute, init, run, runTests } from "myxo-wasm";
import { beforeAll, expect, test } from "vitest";

beforeAll(() => init());

const SOURCE = `needs price
test "tea" { expect price("tea") is 3 }
test "types are enforced" { seed cost: string = price("tea")  expect cost }
test "never ends" { reinforce live { } }`;

test("it reports what `runTests` does, with natives that take their time", async () => {
  const { tests, error } = await execute(SOURCE, { tests: true, maxSteps: 1000, natives: { price: async () => 3 } });

  expect(tests.results.map(({ error }) => error?.code)).toEqual([undefined, "type-contract", "max-steps"]);
  expect(tests).toEqual(runTests(SOURCE, { maxSteps: 1000, natives: { price: () => 3 } }));
  expect(error.code).toBe("max-steps");
});

test("without it tests are skipped, and `run` refuses it", async () => {
  const result = await execute(SOURCE);
  expect([result.ok, "tests" in result]).toEqual([true, false]);
  expect(() => run(SOURCE, { tests: true })).toThrow(/`tests` works only with `execute`/);
});
