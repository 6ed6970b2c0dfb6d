// The committed results are true of today's tasks and engine, and docs/models.md gives them as they are.
import { init } from "myxo-wasm";
import { beforeAll, expect, test } from "vitest";

import { fraction, myxoRunner, rowsOf, runsIn } from "#evals";

import { outcomeOf, suiteDigest } from "../../dist/wasm/evals/evaluate.js";
import { read, recordsOf, taskNamed } from "./answers.mjs";

const [current, untuned] = ["current", "before-tuning"].map(recordsOf);

beforeAll(() => init());

test("every result is of today's tasks, and every Myxo reply scores as it did", async () => {
  const records = [...current, ...untuned];
  expect(new Set(records.map(({ suite }) => suite))).toEqual(new Set([await suiteDigest()]));
  for (const { task, settings, attempts, firstTry, afterRepair } of records) {
    if (settings.language !== "myxo") continue;
    const rescore = (attempt) => outcomeOf(myxoRunner, attempt, taskNamed(task));
    expect([await rescore(attempts[0]), await rescore(attempts.at(-1))], task).toEqual([firstTry, afterRepair]);
  }
});

test("the manual's table has each row of the results", () => {
  const linesOf = (records, suffix) =>
    runsIn(records)
      .flatMap(rowsOf)
      .map(({ method, total, twinned, parsed, endings }) => {
        const cells = [method + suffix, ...[total, twinned, parsed].map(fraction), endings["no script"]];
        return `| ${cells.join(" | ")} |`;
      });
  const table = [...linesOf(current, ""), ...linesOf(untuned, ", before tuning")];
  expect(read("docs/models.md")).toContain(`--- |\n${table.join("\n")}\n\n`);
});
