// What a release stored must open whole in every later one. The samples were written by a release: never edit them.
import { readFileSync } from "node:fs";
import { memoryProject, Workspace } from "myxo-wasm/lc";
import { expect, test } from "vitest";

import { NOTE, polite } from "./project-fixtures.mjs";

const sample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url), "utf8");

test("a workspace of version 1 keeps its hidden module and its run, which can still be applied", async () => {
  const record = JSON.parse(sample("run-version-1.json"));
  const stored = {
    [`.myxo/runs/${record.id}.json`]: sample("run-version-1.json"),
    ".myxo/workspace.json": sample("workspace-version-1.json"),
  };
  const project = memoryProject({ ...NOTE, ...stored }, record.project);
  const workspace = new Workspace({ project, evaluators: [polite] });
  await workspace.refresh();

  expect(workspace.problems).toEqual([]);
  expect(workspace.hiddenModules).toMatchObject([{ path: "Note" }]);
  expect(workspace.history()).toEqual([{ state: "Accepted", record }]);
  await workspace.apply(record.id);
  expect(await project.read("out/a.txt", 100)).toBe("please");
});
