// Journals that release 0.1.0 recorded, whose runs today's language would not repeat as they stand.
import { readFileSync } from "node:fs";

import { execute } from "myxo-wasm";
import { migrate } from "myxo-wasm/tools";
import { expect, test, vi } from "vitest";

const fixture = (name) => JSON.parse(readFileSync(new URL(`journals/version-1-${name}.json`, import.meta.url), "utf8"));

async function resume({ source, globals, journal }, options) {
  const call = vi.fn(() => "paid");
  const natives = { pay: { call, confirm: true }, note: call };
  const result = await execute(source, {
    globals,
    journal,
    natives,
    approve: () => true,
    moduleLoader: call,
    ...options,
  });
  return { ...result, made: call.mock.calls.map(([args]) => args) };
}

test("a 1.5 run resumes with the upgraded source, and only with that", async () => {
  const { source, globals, journal, output } = fixture("myxo-1.5");
  const refused = await resume({ source, globals, journal });
  expect([refused.error.message, refused.made]).toEqual([expect.stringContaining("`migrate`"), []]);

  const resumed = await resume({ globals, ...(await migrate(source, { journal, globals })) });
  expect(resumed).toMatchObject({ error: null, output: `${output}paid\n`, made: [[7, { "T-1": "cardr" }]] });
  expect(resumed.journal.runId).toBe(journal.runId);
});

test("`migrate` refuses a journal of another run", async () => {
  const { source, journal } = fixture("myxo-1.5");
  await expect(migrate(source, { journal })).rejects.toThrow("for this source and these `globals`");
});

test.each([
  ["other-value", /asks for call 1 \["note",\[1\.01\].*the journal has call 1 \["note",\[1\].*corrected/],
  ["now-an-error", /never reaches call 1 .*fails on line 2: .*"1,200".*corrected/],
])("a run that a corrected builtin changes stops before any new call: %s", async (name, reason) => {
  const { error, made } = await resume(fixture(name));
  expect([error.code, error.message, made]).toEqual(["journal-mismatch", expect.stringMatching(reason), []]);
});

test("such a run goes on with a source that was corrected by hand", async () => {
  const { source, journal } = fixture("now-an-error");
  const { error, made } = await resume(await migrate(source, { journal, corrected: source.replace("1,200", "1") }));
  expect([error, made]).toEqual([null, [[5]]]);
});

test("a call with no answer has an unknown outcome, and the journal grows under its old header", async () => {
  const crashed = fixture("crashed");
  expect(await resume(crashed)).toMatchObject({ pending: { cap: "note", outcome: "unknown" }, made: [] });
  const { journal, made } = await resume(crashed, { resolve: () => ({ happened: false }) });
  expect([journal.version, made]).toEqual([1, [[1], [5]]]);
  expect(await resume({ ...crashed, journal })).toMatchObject({ error: null, made: [] });
});

test("a cancelled task, which had no answer, replays", async () => {
  const recorded = fixture("cancelled-task");
  expect(await resume(recorded)).toMatchObject({ error: null, output: recorded.output, made: [[5]] });
});
