// A workspace's modules, history and queue.
import { memoryProject, Workspace } from "myxo-wasm/lc";
import { expect, test, vi } from "vitest";

import { modelsSaying, NOTE, polite } from "./project-fixtures.mjs";

async function open(project, answer = () => "please") {
  const workspace = new Workspace({ project, models: modelsSaying(answer), evaluators: [polite] });
  await workspace.refresh();
  return workspace;
}

const never = () => new Promise(() => {});
const pathsOf = (modules) => modules.map(({ path }) => path);
const until = (check) => vi.waitFor(check, { timeout: 60_000 });

test("Refresh sees outside edits, and a module with errors can't start", async () => {
  const project = memoryProject(NOTE);
  const workspace = await open(project);
  expect(workspace.modules).toMatchObject([{ path: "Note", diagnostics: [] }]);
  await project.remove("Note.lcflow");
  await workspace.refresh();
  expect(workspace.modules[0].diagnostics).toMatchObject([{ code: "SOURCE_READ", file: "Note.lcflow" }]);
  await expect(workspace.start("Note")).rejects.toMatchObject({ code: "invalid-module" });
});

test("a module stays hidden until it is restored", async () => {
  const project = memoryProject(NOTE);
  await (await open(project)).hide("Note");
  const later = await open(project);
  expect([pathsOf(later.modules), pathsOf(later.hiddenModules)]).toEqual([[], ["Note"]]);
  await later.restore("Note");
  expect(pathsOf((await open(project)).modules)).toEqual(["Note"]);
});

test("history outlives the workspace, by module path, and remembers an Apply", async () => {
  const project = memoryProject(NOTE);
  const { id, finished } = await (await open(project)).start("Note");
  const record = await finished;
  const later = await open(project);
  expect([later.history("Note"), later.history("moved/Note")]).toEqual([[{ state: "Accepted", record }], []]);
  await expect(later.restart(id)).rejects.toMatchObject({ code: "not-restartable" });
  await later.apply(id);
  await expect((await open(project)).apply(id)).rejects.toMatchObject({ code: "already-applied" });
});

test("two run at once, and the rest wait with their sources frozen", async () => {
  const project = memoryProject(NOTE);
  const workspace = await open(project, never);
  const runs = [];
  for (let count = 0; count < 4; count++) runs.push(await workspace.start("Note"));
  const states = () => runs.map(({ id }) => workspace.run(id).state);
  await project.write("Note.lcflow", "broken");
  await workspace.refresh();
  expect(states()).toEqual(["Running", "Running", "Queued", "Queued"]);
  for (const { id } of [runs[0], runs[2]]) {
    await expect(workspace.restart(id)).rejects.toMatchObject({ code: "not-restartable" });
    await expect(workspace.apply(id)).rejects.toMatchObject({ code: "not-accepted" });
  }
  for (const { id, finished } of [runs[2], runs[0]]) {
    workspace.cancel(id);
    await finished;
  }
  await until(() => expect(workspace.run(runs[3].id).record.checkout).toBe("out"));
  expect(states()).toEqual(["Cancelled", "Running", "Cancelled", "Running"]);
  for (const { id } of runs) workspace.cancel(id);
});

test("an abandoned run is Interrupted at its checkpoint, and restarts from its snapshot", async () => {
  const project = memoryProject(NOTE);
  const abandoned = await open(project, never);
  const { id } = await abandoned.start("Note");
  await until(() => expect(abandoned.run(id).record.checkout).toBe("out"));
  await project.write("Note.lcflow", "broken");
  await project.write("out/a.txt", "new");
  const later = await open(project);
  expect(later.run(id)).toMatchObject({ state: "Interrupted", record: { checkout: "out" } });
  expect(await (await later.restart(id)).finished).toMatchObject({ outcome: "Accepted", baseline: { "a.txt": "new" } });
  abandoned.cancel(id);
});

test("stored files that are damaged or too new are reported and left alone", async () => {
  const newer = '{"version":2}';
  const project = memoryProject({
    ".myxo/runs/a.json": "{",
    ".myxo/runs/b.json": newer,
    ".myxo/workspace.json": newer,
  });
  const workspace = await open(project);
  expect(workspace.problems).toHaveLength(3);
  await expect(workspace.hide("Note")).rejects.toMatchObject({ code: "bad-record" });
  expect(await project.read(".myxo/workspace.json", 100)).toBe(newer);
});

test("a result that can't be saved is still there", async () => {
  const project = memoryProject(NOTE);
  const workspace = await open(project);
  const { id, finished } = await workspace.start("Note");
  vi.spyOn(project, "write").mockRejectedValue(new Error("disk full"));
  await finished;
  expect([workspace.run(id).state, workspace.problems]).toEqual(["Accepted", [expect.stringContaining("disk full")]]);
});

test("a renamed module keeps its files' bytes and its history, which can be restarted and applied", async () => {
  const spec = `\uFEFF// Note\r\n${NOTE["Note.lcspec"].replaceAll("\n", "\r\n")}`;
  const project = memoryProject({ ...NOTE, "Note.lcspec": spec });
  const replies = ["no", "no"];
  const workspace = await open(project, () => replies.pop() ?? "please");
  const failed = await (await workspace.start("Note")).finished;
  const accepted = await (await workspace.start("Note")).finished;

  await expect(workspace.renameModule("Note", "no way")).rejects.toMatchObject({ code: "bad-name" });
  expect(await workspace.renameModule("Note", "Memo")).toBe("Memo");
  expect(workspace.modules).toMatchObject([{ path: "Memo", diagnostics: [] }]);
  expect(await project.read("Memo.lcspec", 999)).toBe(spec.replace("module Note", "module Memo"));
  expect((await (await workspace.restart(failed.id)).finished).outcome).toBe("Accepted");
  expect(await workspace.apply(accepted.id)).toHaveLength(2);
  expect((await open(project)).history("Memo")).toHaveLength(3);
});

test("a module or a run is deleted only once its runs have ended, and another workspace sees that", async () => {
  const project = memoryProject(NOTE);
  const workspace = await open(project, never);
  const { id, finished } = await workspace.start("Note");
  await expect(workspace.deleteRun(id)).rejects.toMatchObject({ code: "still-running" });
  await expect(workspace.deleteModule("Note")).rejects.toMatchObject({ code: "still-running" });
  workspace.cancel(id);
  await finished;
  await (await open(project)).deleteModule("Note");
  await workspace.refresh();
  expect([workspace.modules, workspace.history()]).toEqual([[], []]);
});
