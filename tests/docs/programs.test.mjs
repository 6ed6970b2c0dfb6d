// Each ```js block of the manual is a whole program for Node, run in a project of its own. It prints exactly the ```text
// block after it, or nothing. In place of a model server it gets a scripted one.
import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { node, scratchProject } from "../embedding/support.mjs";
import { withScriptedServer } from "./model-server.mjs";
import { BLOCKS, isNodeProgram, ROOT } from "./pages.mjs";

test.for(BLOCKS.filter(isNodeProgram))("$path: $title", async ({ source, printed = "" }) => {
  const cwd = scratchProject({ "host.mjs": await withScriptedServer(source) });
  cpSync(new URL("examples", ROOT), `${cwd}/examples`, { recursive: true });
  const result = await node(["host.mjs"], { cwd, env: { ...process.env, FORCE_COLOR: "0" } });
  expect(result).toMatchObject({ stderr: "", stdout: printed, status: 0 });
});
