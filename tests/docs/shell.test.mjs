// The manual's ```sh blocks. One that uses the `myxo` command is run, beside a copy of examples/.
// One of npm commands would build the project or need a registry, so it is only checked against package.json.
import { execFile } from "node:child_process";
import { cpSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { scratchProject } from "../embedding/support.mjs";
import { withScriptedServer } from "./model-server.mjs";
import { BLOCKS, commandsIn, isMyxoSession, isNpmSession, read, ROOT } from "./pages.mjs";

const manifest = JSON.parse(read("package.json"));

/** Defines `myxo`, and puts the one run's id in place of RUN_ID. */
function runnable(source) {
  const command = `myxo() { "$NODE" "$PROJECT/node_modules/myxo-wasm/${manifest.bin.myxo}" "$@"; }`;
  return `${command}\n${source.replaceAll("RUN_ID", () => '"$(basename .myxo/runs/*.json .json)"')}`;
}

test.for(BLOCKS.filter(isMyxoSession))("$path: $title", async ({ source }) => {
  const cwd = scratchProject();
  cpSync(new URL("examples", ROOT), `${cwd}/examples`, { recursive: true });
  const script = runnable(await withScriptedServer(source));
  const env = { ...process.env, NODE: process.execPath, PROJECT: cwd };
  await expect(promisify(execFile)("sh", ["-ec", script], { cwd, env })).resolves.toBeDefined();
});

test.for(BLOCKS.filter(isNpmSession))("$path: $title names only our scripts and packages", (block) => {
  const packages = Object.keys({ ...manifest.peerDependencies, ...manifest.devDependencies });
  const installable = [...packages, `path/to/${manifest.name}-${manifest.version}.tgz`];
  for (const [, verb, ...rest] of commandsIn(block)) {
    if (verb === "install") expect(installable).toEqual(expect.arrayContaining(rest));
    else if (verb !== "pack") expect(Object.keys(manifest.scripts)).toContain(verb === "run" ? rest[0] : verb);
  }
});
