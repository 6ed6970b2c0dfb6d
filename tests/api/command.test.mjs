// The `myxo FILE` command, as a user runs it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

import { expect, test } from "vitest";

import { folderWith } from "./folders.mjs";

const COMMAND = fileURLToPath(new URL("../../dist/tools/cli/main.js", import.meta.url));

function myxo(files, ...args) {
  const options = { cwd: folderWith(files), encoding: "utf8", maxBuffer: Infinity };
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], options);
  return { status, stdout, stderr };
}

const printing = (stdout) => ({ status: 0, stdout, stderr: "" });

test("a file saved with a byte-order mark and CRLF gives what a clean one does", () => {
  const clean = 'seed name = "Zoë\nÅ" # é\nemit name, len(name)\nemit nmae\n';
  const file = "mes scripts/été 1.myx";
  const result = myxo({ [file]: clean }, file);
  expect(result).toMatchObject({ status: 1, stdout: "Zoë\nÅ 5\n" });
  expect(result.stderr).toContain(`${file}:4:6: error[unknown-name]`);
  expect(myxo({ [file]: `\uFEFF${clean.replaceAll("\n", "\r\n")}` }, file)).toEqual(result);
});

test("it weaves from the script's folder, and above it", () => {
  const files = {
    "app/main.myx": 'weave "../lib/a.myx"',
    "lib/a.myx": 'weave "b.myx"',
    "lib/b.myx": 'emit "b"\n1 / 0',
  };
  const result = myxo(files, "app/main.myx");
  expect(result).toMatchObject({ status: 1, stdout: "b\n" });
  expect(result.stderr).toMatch(/^lib\/b\.myx:2:/);
});

test("it sets no limit on steps or output", () => {
  const { status, stdout } = myxo({ "a.myx": 'reinforce 50000001 times { }\nemit repeat("x", 2000000)' }, "a.myx");
  expect([status, stdout.length]).toEqual([0, 2000001]);
});

test("--lang picks the edition", () => {
  const files = { "a.myx": "seed k = 1\nemit { k: 2 }" };
  expect(myxo(files, "a.myx")).toEqual(printing("{k: 2}\n"));
  expect(myxo(files, "--lang", "1.5", "a.myx")).toEqual(printing("{1: 2}\n"));
});

test("--strict enforces annotations", () => {
  const files = { "a.myx": 'seed n: number = "1"' };
  expect(myxo(files, "a.myx")).toEqual(printing(""));
  expect(myxo(files, "--strict", "a.myx")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("type-contract"),
  });
});

test("--bytecode shows the code and runs nothing", () => {
  expect(myxo({ "a.myx": "1 / 0" }, "--bytecode", "a.myx")).toEqual(printing(expect.stringMatching(/^top level/)));
});

test("a syntax error exits with 1 before anything is printed", () => {
  const result = myxo({ "a.myx": "emit 1\nemit 'a'" }, "a.myx");
  expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining("2 | emit 'a'") });
});

test.each([
  [["absent.myx"], "no such file"],
  [["lib"], "folder"],
  [["utf16.myx"], "UTF-8"],
  [["--lang", "3", "lib/a.myx"], "2.0, 1.5"],
  [["--fast", "lib/a.myx"], "--fast"],
  [[], "usage"],
])("%j exits with 2, and says why", (args, reason) => {
  const files = { "lib/a.myx": "emit 1", "utf16.myx": Buffer.from("\uFEFFemit 1", "utf16le") };
  expect(myxo(files, ...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(reason) });
});

test("it ends quietly when its reader has seen enough", async () => {
  const cwd = folderWith({ "a.myx": 'reinforce live { emit "y" }' });
  const child = spawn(process.execPath, [COMMAND, "a.myx"], { cwd });
  child.stdout.once("data", () => child.stdout.destroy());
  const [[status], stderr] = await Promise.all([once(child, "exit"), text(child.stderr)]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});
