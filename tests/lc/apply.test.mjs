// Apply: all of an accepted run's files or none, and never over someone else's edit.
import { linkSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";

import { applyRun, memoryProject, runFlow } from "myxo-wasm/lc";
import { folderProject } from "myxo-wasm/lc/node";
import { describe, expect, test, vi } from "vitest";

import { DOUBLE } from "../ai/double-module.mjs";
import { folderWith } from "../api/folders.mjs";
import { modelsSaying, NOTE, polite } from "./project-fixtures.mjs";

const options = { evaluators: [polite] };

const runNote = (project, given = options) =>
  runFlow({ project, module: "Note", models: modelsSaying(() => "please"), ...given });

async function acceptedRun(files = {}, make = memoryProject) {
  const project = await make({ ...NOTE, ...files });
  const record = await runNote(project);
  expect(record.outcome, record.reason).toBe("Accepted");
  const outputs = () => Promise.all(["out/a.txt", "out/b.txt"].map((file) => project.read(file, 100)));
  return { project, record, outputs };
}

test("writes only the files that differ, and only once", async () => {
  const { project, record, outputs } = await acceptedRun({ "out/a.txt": "please" });
  expect(await applyRun(project, record, options)).toEqual(["out/b.txt"]);
  expect(await outputs()).toEqual(["please", "please"]);
  await expect(applyRun(project, record, options)).rejects.toMatchObject({ code: "conflict" });
});

test.each([
  ["not-accepted", () => ({ outcome: "NeedsReview" })],
  ["already-applied", () => ({ appliedAt: 1 })],
  ["other-project", () => ({ project: "elsewhere" })],
  ["stale-evidence", ({ files }) => ({ files: { ...files, "b.txt": "edited" } })],
  ["stale-evidence", ({ sources }) => ({ sources: { ...sources, spec: `${sources.spec} ` } })],
  ["stale-evidence", ({ evidence }) => ({ evidence: { ...evidence, status: "Fail" } })],
  ["bad-path", () => ({ checkout: "../out" })],
  ["bad-record", () => ({ version: 2 })],
  ["bad-record", () => ({ files: null })],
])("refuses a record as %s (%#)", async (code, edit) => {
  const { project, record, outputs } = await acceptedRun();
  await expect(applyRun(project, { ...record, ...edit(record) }, options)).rejects.toMatchObject({ code });
  expect(await outputs()).toEqual([undefined, undefined]);
});

test("refuses evidence from another version of the evaluator", async () => {
  const { project, record } = await acceptedRun();
  const evaluators = [{ ...polite, version: "2" }];
  await expect(applyRun(project, record, { evaluators })).rejects.toMatchObject({ code: "stale-evidence" });
});

test("refuses evidence from other tests", async () => {
  const tested = { evaluators: [{ ...polite, testSuffix: ".test.txt" }] };
  const project = memoryProject({ ...NOTE, "Note.test.txt": "strict" });
  const record = await runNote(project, tested);
  const sources = { ...record.sources, tests: { ".test.txt": "lax" } };
  await expect(applyRun(project, { ...record, sources }, tested)).rejects.toThrow("its tests are not the ones");
  expect(await applyRun(project, record, tested)).toHaveLength(2);
});

describe("on disk", () => {
  const onDisk = (files) => folderProject(folderWith(files));

  test("a file is replaced, not written into, and nothing is deleted or left behind", async () => {
    const { project, record } = await acceptedRun({ "out/a.txt": "old", "out/mine.txt": "" }, onDisk);
    const at = (file) => path.join(project.id, file);
    linkSync(at("out/a.txt"), at("same-file.txt"));
    await applyRun(project, record, options);
    expect(["out/a.txt", "same-file.txt"].map((file) => readFileSync(at(file), "utf8"))).toEqual(["please", "old"]);
    expect(readdirSync(at("out")).sort()).toEqual(["a.txt", "b.txt", "mine.txt"]);
  });

  test("a checkout that has become a symlink is a conflict, and Blocks the next run", async () => {
    const { project, record } = await acceptedRun({}, onDisk);
    const outside = folderWith({});
    symlinkSync(outside, path.join(project.id, "out"));
    await expect(applyRun(project, record, options)).rejects.toMatchObject({ code: "conflict" });
    expect(readdirSync(outside)).toEqual([]);
    expect(await runNote(project)).toMatchObject({ outcome: "Blocked", reason: expect.stringContaining("symlink") });
  });
});

test.each([
  ["an empty file where there was none", {}],
  ["an edit to a file that the run left alone", { "out/b.txt": "please" }],
])("%s is a conflict", async (_, files) => {
  const { project, record, outputs } = await acceptedRun(files);
  await project.write("out/b.txt", "");
  await expect(applyRun(project, record, options)).rejects.toMatchObject({ code: "conflict", paths: ["out/b.txt"] });
  expect(await outputs()).toEqual([undefined, ""]);
});

test.each([
  ["removes a new file", {}, undefined, undefined],
  ["restores an old file exactly", { "out/a.txt": "\uFEFFé\r\n" }, undefined, "\uFEFFé\r\n"],
  ["keeps an edit made meanwhile", {}, "mine", "mine"],
])("a failed write %s", async (_, files, edit, left) => {
  const { project, record, outputs } = await acceptedRun(files);
  const { write } = project;
  vi.spyOn(project, "write").mockImplementation(async (file, text) => {
    if (file === "out/a.txt") return write(file, text);
    if (edit) await write("out/a.txt", edit);
    throw new Error("disk full");
  });
  const paths = edit ? ["out/a.txt"] : [];
  await expect(applyRun(project, record, options)).rejects.toMatchObject({ code: "write-failed", paths });
  expect(await outputs()).toEqual([left, undefined]);
});

test("checks each file again just before writing it", async () => {
  const { project, record, outputs } = await acceptedRun();
  const { write } = project;
  vi.spyOn(project, "write").mockImplementationOnce((...args) => write(...args).then(() => write("out/b.txt", "mine")));
  await expect(applyRun(project, record, options)).rejects.toMatchObject({ code: "conflict" });
  expect(await outputs()).toEqual([undefined, "mine"]);
});

test("of two at once, one wins", async () => {
  const { project, record, outputs } = await acceptedRun();
  const results = await Promise.allSettled([1, 2].map(() => applyRun(project, record, options)));
  expect(results).toMatchObject([{ status: "fulfilled" }, { reason: { code: "conflict" } }]);
  expect(await outputs()).toEqual(["please", "please"]);
});

describe("a run whose module has changed is evaluated again", () => {
  async function doubled() {
    const project = memoryProject(DOUBLE);
    const models = modelsSaying(() => "export const double = (n) => n + 5;");
    return { project, record: await runFlow({ project, module: "Double", models }) };
  }
  const withTest = (check) => `${DOUBLE["Double.test.js"]}\ntest("more", () => assert(${check}));`;

  test.each([
    ["Double.test.js", withTest("double(1) === 2"), 'Test "more"'],
    ["Double.test.js", "test(", "TEST_SYNTAX"],
    ["Double.lcspec", DOUBLE["Double.lcspec"].replace('file "', 'file "b.js"; file "'), "b.js"],
  ])("and refused if %s now fails it: %#", async (file, text, words) => {
    const { project, record } = await doubled();
    await project.write(file, text);
    const refusal = { code: "stale-evidence", message: expect.stringContaining(words) };
    await expect(applyRun(project, record)).rejects.toMatchObject(refusal);
    expect(await project.list("out")).toEqual([]);
  });

  test("and applied if it still passes", async () => {
    const { project, record } = await doubled();
    await project.write("Double.test.js", withTest("double(0) === 5"));
    expect(await applyRun(project, record)).toEqual(["out/double.js"]);
  });
});

test("an imported run is evaluated again, whatever its record says", async () => {
  const { project, record } = await acceptedRun();
  const evaluators = [{ ...polite, evaluate: async () => ({ status: "Fail", message: "forged" }) }];
  await expect(applyRun(project, { ...record, isImported: true }, { evaluators })).rejects.toThrow("forged");
});
