// Runs the built `myxo` command as a user does: with pipes, or in a terminal.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";

import { onTestFinished } from "vitest";

import { folderWith } from "../api/folders.mjs";

export const COMMAND = fileURLToPath(new URL("../../dist/tools/cli/main.js", import.meta.url));

/** Node can't open a pseudo-terminal, and Python's standard library can. */
const IN_TERMINAL = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";

export const printing = (stdout) => ({ status: 0, stdout, stderr: "" });

function terminal(cwd, args, env) {
  const child = spawn("python3", ["-c", IN_TERMINAL, process.execPath, COMMAND, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, TERM: "xterm-256color", ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  onTestFinished(() => child.kill());
  const closed = once(child, "close");
  let raw = "";
  let seen = 0;
  child.stdout.setEncoding("utf8").on("data", (text) => (raw += text));
  const unseen = () => stripVTControlCharacters(raw).replaceAll("\r", "").slice(seen);

  return {
    /** Types the keys, and gives all that is shown until `awaited` has been. */
    async type(keys, awaited = /\n(myxo> | {2}\.\.\. )$/) {
      child.stdin.write(keys);
      while (!awaited.test(unseen())) {
        const isOver = await Promise.race([once(child.stdout, "data").then(() => false), closed]);
        if (isOver && !awaited.test(unseen())) throw new Error(`it ended before ${awaited}:\n${unseen()}`);
      }
      const shown = unseen();
      seen += shown.length;
      return shown;
    },
    async end(keys = "") {
      child.stdin.write(keys);
      const [status] = await closed;
      return { status, shown: unseen(), raw };
    },
  };
}

/** A working folder with these files. */
export function project(files = {}) {
  const cwd = folderWith(files);
  const pipe = (input, ...args) => {
    const options = { cwd, input, encoding: "utf8", maxBuffer: Infinity };
    const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], options);
    return { status, stdout, stderr };
  };
  return {
    cwd,
    pipe,
    myxo: (...args) => pipe("", ...args),
    start: (...args) => spawn(process.execPath, [COMMAND, ...args], { cwd }),
    terminal: (args = [], env = {}) => terminal(cwd, args, env),
    read: (file) => readFileSync(path.join(cwd, file), "utf8"),
  };
}

export const myxo = (files, ...args) => project(files).myxo(...args);
