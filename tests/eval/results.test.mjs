// The committed results are true of today's tasks and engine, and docs/measurements.md gives them as they are.
import { init } from "myxo-wasm";
import { beforeAll, expect, test } from "vitest";

import { fraction, myxoRunner, rowsOf, runsIn, TASK_SETS } from "#evals";

import { outcomeOf, suiteDigest } from "../../dist/tools/eval/evaluate.js";
import { read, RECORDS, taskNamed } from "./answers.mjs";

beforeAll(() => init());

test("every result is of today's tasks, and every Myxo reply scores as it did", async () => {
  expect(new Set(RECORDS.map(({ suite }) => suite))).toEqual(new Set(await Promise.all(TASK_SETS.map(suiteDigest))));
  for (const { task, settings, attempts, firstTry, afterRepair } of RECORDS) {
    if (settings.language !== "myxo") continue;
    const rescore = (attempt) => outcomeOf(myxoRunner, attempt, taskNamed(task));
    expect([await rescore(attempts[0]), await rescore(attempts.at(-1))], task).toEqual([firstTry, afterRepair]);
  }
});

test("the manual's table has each row of the results", () => {
  const table = runsIn(RECORDS).map((run) => {
    const [first, last] = rowsOf(run);
    const language = run.settings.isFenced ? "fenced Python" : run.settings.language;
    const cells = [run.set, run.model, language, ...[first.total, last.total, last.parsed].map(fraction)];
    return `| ${cells.join(" | ")} |`;
  });
  expect(read("docs/measurements.md")).toContain(`--- |\n${table.join("\n")}\n\n`);
});
