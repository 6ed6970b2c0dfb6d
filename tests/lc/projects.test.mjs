// Projects in memory and on disk, discovery, and new modules.
import { readdirSync, symlinkSync } from "node:fs";
import path from "node:path";

import { createModule, discover, memoryProject, planModule, readModule } from "myxo-wasm/lc";
import { folderProject } from "myxo-wasm/lc/node";
import { describe, expect, test } from "vitest";

import { folderWith } from "../api/folders.mjs";

const emptyFiles = (paths) => Object.fromEntries(paths.map((file) => [file, ""]));
const numbered = (count, ending) => emptyFiles(Array.from({ length: count }, (_, n) => `M${n}${ending}`));

describe.each([
  ["in memory", memoryProject],
  ["on disk", (files) => folderProject(folderWith(files))],
])("a project %s", (_, make) => {
  test("keeps text exactly, up to a limit in bytes", async () => {
    const project = await make({});
    await project.write("a/b.txt", "\uFEFFé\r\n");
    expect(await project.read("a/b.txt", 7)).toBe("\uFEFFé\r\n");
    await expect(project.read("a/b.txt", 6)).rejects.toThrow("7 bytes");
    expect(await project.list("a")).toEqual([{ name: "b.txt", kind: "file" }]);
    await project.remove("a/b.txt");
    expect(await project.read("a/b.txt", 7)).toBeUndefined();
  });

  test.each(["../x", "/x", "a\\b", "file/x"])("refuses to write %s", async (file) => {
    await expect((await make({ file: "" })).write(file, "")).rejects.toThrow(/not a path|folder/);
  });
});

test("a folder follows no symlink, reads only UTF-8, and has one lock", async () => {
  const outside = folderWith({ "X.lcspec": "" });
  const root = folderWith({ "latin.txt": Buffer.of(0xe9) });
  symlinkSync(outside, path.join(root, "door"));
  symlinkSync(path.join(outside, "X.lcspec"), path.join(root, "X.lcspec"));
  const project = await folderProject(root);
  for (const file of ["door/X.lcspec", "X.lcspec", "door/new/x"]) {
    await expect(project.read(file, 9)).rejects.toThrow("symlink");
    await expect(project.write(file, "x")).rejects.toThrow("symlink");
    await expect(project.remove(file)).rejects.toThrow("symlink");
  }
  expect(readdirSync(outside)).toEqual(["X.lcspec"]);
  await expect(project.read("latin.txt", 9)).rejects.toThrow("UTF-8");
  await expect(project.exclusively(() => project.exclusively(() => {}))).rejects.toMatchObject({ code: "locked" });
  expect(readdirSync(root)).not.toContain(".myxo.lock");
});

test("discovery skips hidden, built, oddly named and too deep folders", async () => {
  const deep = "d/".repeat(12);
  const skipped = [".git", "a/node_modules", "dist", "two words", `${deep}d`].map((folder) => `${folder}/X.lcspec`);
  const project = memoryProject(emptyFiles(["A.lcspec", "A.lcflow", "b/A.lcflow", `${deep}C.lcspec`, ...skipped]));
  expect((await discover(project)).modules).toEqual(["A", "b/A", `${deep}C`]);
});

test("discovery stops above 100 modules or 20,000 entries", async () => {
  const crowded = (length) => ({ list: async () => Array(length).fill({ name: "x", kind: "file" }) });
  expect((await discover(memoryProject(numbered(100, ".lcspec")))).modules).toHaveLength(100);
  await expect(discover(memoryProject(numbered(101, ".lcspec")))).rejects.toThrow("100 modules");
  expect((await discover(crowded(20_000))).modules).toEqual([]);
  await expect(discover(crowded(20_001))).rejects.toThrow("20000 files");
});

test("a source over 128 KiB is a diagnostic", async () => {
  const project = memoryProject({ "A.lcspec": " ".repeat(128 * 1024 + 1), "A.lcflow": "" });
  expect((await readModule(project, "A")).diagnostics).toMatchObject([{ code: "SOURCE_TOO_LARGE" }]);
});

test.each([
  ["empty", ["SPEC_EVALUATOR_UNREGISTERED"]],
  ["calculator", []],
])("a new %s module is as previewed, and valid", async (template, codes) => {
  const project = memoryProject();
  const plan = await planModule(project, { name: "Sums", template });
  expect([plan.module, await project.list("")]).toEqual(["Synthesis/Sums/Sums", []]);
  expect(await createModule(project, { name: "Sums", template })).toEqual(plan);
  expect((await readModule(project, plan.module)).diagnostics.map(({ code }) => code)).toEqual(codes);
});

test.each([
  ["already-exists", { name: "A" }],
  ["bad-name", { name: "_a" }],
  ["bad-name", { name: "draft", template: "calculator" }],
  ["bad-path", { name: "B", folder: "dist" }],
  ["bad-path", { name: "B", folder: ".." }],
])("a new module is refused as %s: %o", async (code, request) => {
  const project = memoryProject({ "Synthesis/A/a.lcflow": "mine" });
  await expect(createModule(project, request)).rejects.toMatchObject({ code });
  expect((await discover(project)).modules).toEqual(["Synthesis/A/a"]);
});
