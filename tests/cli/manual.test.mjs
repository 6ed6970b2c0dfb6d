// Keeps docs/command-line.md true. Its ```console blocks run in order, in one folder: `$ cat FILE` makes that file,
// and any other command must print what stands under it.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { expect, test } from "vitest";

import { COMMAND, project } from "./command.mjs";

const PAGE = readFileSync(new URL("../../docs/command-line.md", import.meta.url), "utf8").replaceAll("\r\n", "\n");

test("each command prints what the page shows", () => {
  const { cwd } = project();
  const steps = Array.from(PAGE.matchAll(/^```console\n([^]*?)^```$/gm), ([, block]) => block.split(/^\$ /m).slice(1));
  expect(steps).not.toEqual([]);
  for (const step of steps.flat()) {
    const [, command, shown] = /^(.*)\n([^]*)$/.exec(step);
    if (command.startsWith("cat ")) {
      writeFileSync(path.join(cwd, command.slice("cat ".length)), shown);
      continue;
    }
    const script = `myxo() { "$NODE" "$MYXO" "$@" 2>&1; }; ${command}`;
    const env = { ...process.env, NODE: process.execPath, MYXO: COMMAND };
    expect.soft(spawnSync("sh", ["-c", script], { cwd, env, encoding: "utf8" }).stdout, command).toBe(shown);
  }
});

test.each(["run", "repl", "test", "check", "plan", "fmt", "lsp", "write", "fix", "eval"])(
  "it names each flag in `myxo %s --help`",
  (command) => {
    const { status, stdout } = project().myxo(command, "--help");
    expect([status, stdout]).toEqual([0, expect.stringContaining(`Usage: myxo ${command}`)]);
    expect(stdout.match(/--[\w-]+/g).filter((flag) => !PAGE.includes(flag))).toEqual([]);
  },
);
