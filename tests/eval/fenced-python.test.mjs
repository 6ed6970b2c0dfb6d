// Python that models wrote for Pyodide, and the reference twins, behind the fence.
import { readFileSync } from "node:fs";

import { check, init } from "myxo-wasm";
import { beforeAll, expect, test } from "vitest";

import { pythonInNode } from "../../dist/tools/eval/python/node.js";
import { score } from "../../dist/tools/eval/scoring/judge.js";
import { fencedPythonRunner } from "../../dist/tools/eval/scoring/myxo-runner.js";
import { parseRecords } from "../../dist/tools/eval/scoring/records.js";
import { tasksIn } from "../../dist/tools/eval/tasks/index.js";

beforeAll(() => init());

const read = (path) => readFileSync(new URL(`../../tools/eval/${path}`, import.meta.url), "utf8");
const TASKS = ["tuning", "held-out"].flatMap((set) => tasksIn("python", set));

test.for(TASKS)("the twin of $id passes, unless `check` refuses it by name", async (task) => {
  const source = read(`twins/${task.id}.py`);
  const isRefused = check(source, { language: "python" }).some(({ code }) => code === "unsupported");
  expect(await score(fencedPythonRunner, source, task)).toBe(isRefused ? "syntax" : null);
});

test("of the stored replies that pass under Pyodide, 90% pass here, and the rest are refused by name", async () => {
  const pyodide = pythonInNode();
  const records = parseRecords(read("results/current.jsonl"), "results").filter(
    ({ settings }) => settings.language === "python" && !settings.isFenced,
  );
  const counts = { passed: 0, refused: 0 };
  for (const { task: id, attempts } of records) {
    const task = TASKS.find((each) => each.id === id);
    for (const source of new Set(attempts.map((attempt) => attempt.source))) {
      if (await score(pyodide, source, task)) continue;
      const hasFailed = await score(fencedPythonRunner, source, task);
      if (hasFailed)
        expect((await fencedPythonRunner.observe(source, task, task.example)).message, source).toContain(
          "[unsupported]",
        );
      counts[hasFailed ? "refused" : "passed"]++;
    }
  }
  pyodide[Symbol.dispose]();
  expect(counts.passed, JSON.stringify(counts)).toBeGreaterThan(Math.max(9 * counts.refused, 15));
});
