// `myxo eval` as a user runs it, against a local server with scripted replies.
import { execFile } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";

import { expect, test } from "vitest";

import { parseRecords } from "#evals";

import { folderWith } from "../api/folders.mjs";
import { endpointThatAnswers, read, solutionOf } from "./answers.mjs";

const ROOT = path.join(import.meta.dirname, "../..");
const RESULTS = read("tests/eval/results-version-1.jsonl");

function evalIn(cwd, args, root = ROOT) {
  const command = [path.join(root, "dist/tools/cli/main.js"), "eval", ...args.split(" ").filter(Boolean)];
  return new Promise((resolve) => {
    execFile(process.execPath, command, { cwd }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

const recordsIn = (folder) => parseRecords(readFileSync(path.join(folder, "myxo-eval.jsonl"), "utf8"), "results");

test("--ref passes every reference", async () => {
  const stdout = "Myxo references: 30 of 30\nPython references: 20 of 20\n";
  expect(await evalIn(ROOT, "--ref")).toEqual({ status: 0, stdout, stderr: "" });
  expect(await evalIn(ROOT, "--ref actions")).toEqual({ status: 0, stdout: stdout.replaceAll("20", "30"), stderr: "" });
});

test("a held-out task has the defaults of `write`, and the model hears nothing of its calls", async () => {
  const { url, requests } = await endpointThatAnswers(() => "refund(1)");
  const folder = folderWith({});
  await evalIn(folder, `late-refunds --endpoint ${url}`);
  expect(recordsIn(folder)).toMatchObject([
    { settings: { maxTokens: 1024, temperature: 0.2 }, afterRepair: { error: "wrong-calls" } },
  ]);
  expect(requests).toHaveLength(1);
  expect(requests[0].messages.at(-1).content).not.toMatch(/A1|20|35/);
});

test("only the twins need Pyodide, and a wrong reference fails", async () => {
  const root = folderWith({ "tools/eval/solutions/paid-total.myx": "emit 325" });
  for (const part of ["dist", "package.json"])
    cpSync(path.join(ROOT, part), path.join(root, part), { recursive: true });
  mkdirSync(path.join(root, "node_modules"));
  for (const name of Object.keys(JSON.parse(read("package.json")).dependencies)) {
    mkdirSync(path.dirname(path.join(root, "node_modules", name)), { recursive: true });
    symlinkSync(path.join(ROOT, "node_modules", name), path.join(root, "node_modules", name));
  }
  expect(await evalIn(root, "--ref paid-total", root)).toEqual({
    status: 1,
    stdout: "paid-total: wrong-answer\nMyxo references: 0 of 1\n",
    stderr: expect.stringContaining("npm install pyodide"),
  });
});

test("records the first try and the repair, and tells the model nothing of a hidden check", async () => {
  const firstTries = { "paid-total": "emit 1", "top-scorer": 'emit "Lee"' };
  const { url, requests } = await endpointThatAnswers(
    ({ id, isRepair }) => (!isRepair && firstTries[id]) || solutionOf(id),
  );
  const folder = folderWith({});
  const { status, stdout } = await evalIn(folder, `data --endpoint ${url}`);

  expect(status).toBe(0);
  expect(stdout).toMatch(/ {2}grammar +3\/5 .*\n {2}grammar \+ repair +4\/5 /);
  expect(recordsIn(folder)[0]).toMatchObject({
    model: "coder",
    task: "paid-total",
    settings: { language: "myxo", grammar: true, maxRepairs: 2 },
    firstTry: { passed: false, error: "wrong-answer" },
    afterRepair: { passed: true, error: null },
    attempts: [{ source: "emit 1\n" }, { parses: true }],
  });
  expect(requests[1].messages.at(-1).content).toContain("the lines of output are 325. Got: 1.");
  expect(requests).toHaveLength(6);
  expect(JSON.stringify(requests)).not.toMatch(/4417|Pavel|mauve/);
});

test("goes on after an interruption that tore a line", async () => {
  let isDown = true;
  const { url, asked } = await endpointThatAnswers(({ id }) =>
    isDown && id === "mentions" ? undefined : solutionOf(id),
  );
  const folder = folderWith({});
  const args = `traps --no-grammar --endpoint ${url}`;
  expect(await evalIn(folder, args)).toMatchObject({ status: 2, stderr: expect.stringContaining("broke off") });
  appendFileSync(path.join(folder, "myxo-eval.jsonl"), '{"version":1,"task":"men');

  isDown = false;
  asked.length = 0;
  expect((await evalIn(folder, args)).stdout).toMatch(/prompt only +5\/5/);
  expect(asked).toEqual(["mentions", "clock-shift", "keep-original"]);
  expect(recordsIn(folder)).toHaveLength(5);
});

test("--baseline fails on a task that passed before", async () => {
  let source = solutionOf("restock");
  const { url } = await endpointThatAnswers(() => source);
  const folder = folderWith({});
  await evalIn(folder, `restock --endpoint ${url} --results good.jsonl`);
  expect((await evalIn(folder, "--results good.jsonl --baseline good.jsonl")).status).toBe(0);
  source = "emit 1";
  expect(await evalIn(folder, `restock --endpoint ${url} --baseline good.jsonl`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Regression in restock: it had passed, and now has failed (wrong-calls)"),
  });
  expect(await evalIn(folder, `restock --endpoint ${url} --baseline good.jsonl --seed 2`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("good.jsonl has no run of coder"),
  });
});

test("reads results with a byte-order mark, CRLF and no last newline as clean ones", async () => {
  const folder = folderWith({ clean: RESULTS, saved: `\uFEFF${RESULTS.trimEnd().replaceAll("\n", "\r\n")}` });
  const [clean, saved] = await Promise.all([evalIn(folder, "--results clean"), evalIn(folder, "--results saved")]);
  expect(saved).toEqual({ ...clean, status: 0 });
  expect(clean.stdout).toMatch(/grammar +0\/3/);
});

test.each([
  ["", "can't read myxo-eval.jsonl: there is no such file"],
  ["--results notes", "notes, line 1: it is not a result"],
  ["--results newer", "newer, line 1: its version is 2"],
  ["--results partial", "partial, line 1: `model` must be a string"],
  ["--ref --python fence", 'no Python twin or bucket "fence"'],
])("refuses `%s`", async (args, words) => {
  const folder = folderWith({ notes: "milk", newer: '{"version":2}', partial: '{"version":1}' });
  expect(await evalIn(folder, args)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
