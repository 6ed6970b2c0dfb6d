// `myxo write` and `myxo fix` as a user runs them, against a local server with scripted replies.
import { execFile } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

import { describe, expect, test } from "vitest";

import { folderWith } from "../api/folders.mjs";
import { block, endpointThatSays } from "./endpoint.mjs";

const MAIN = path.join(import.meta.dirname, "../../dist/tools/cli/main.js");
const STAYS_OPEN = "setInterval(() => {}, 1000);";

async function deskWith(files, ...replies) {
  const cwd = folderWith(files);
  const { url, requests } = await endpointThatSays(...replies);
  async function myxo(...args) {
    const running = promisify(execFile)(process.execPath, [MAIN, ...args, "--endpoint", url], { cwd });
    const { code = 0, stdout, stderr } = await running.catch((ending) => ending);
    return { code, stdout, stderr };
  }
  const at = (file) => path.join(cwd, file);
  return { myxo, requests, at, read: (file) => readFileSync(at(file), "utf8") };
}

describe("myxo write", () => {
  test("repairs a script until it runs, and prints only that", async () => {
    const { myxo, requests } = await deskWith({}, block("emit [1][5] + 1"), block("emit 2"));
    const ending = await myxo("write", "Emit 2.", "--max-tokens", "99", "--seed", "4");
    expect(ending).toEqual({ code: 0, stdout: "emit 2\n", stderr: expect.stringContaining("Repair 1") });
    expect(requests[0]).toMatchObject({ grammar: expect.stringContaining("root ::="), max_tokens: 99, seed: 4 });
  });

  test("takes a host and tests, calls only stand-ins, and makes a file", async () => {
    const files = {
      "host.mjs":
        "export default { price: () => process.exit(9) }; export const standIns = { price: () => 4 };" + STAYS_OPEN,
      "tests.myx": '\uFEFFtest "doubles" {\r\n  expect two() is 8\r\n}',
    };
    const script = (factor) => `needs price\nagent two() { report price() * ${factor} }`;
    const { myxo, requests, read } = await deskWith(files, block(script(3)), block(script(2)));
    const flags = ["--host", "host.mjs", "--tests", "tests.myx", "--no-grammar", "-o", "two.myx"];
    expect(await myxo("write", "Double the price.", ...flags)).toMatchObject({ code: 0 });
    expect(read("two.myx")).toBe(`${script(2)}\n`);
    expect(requests[0].grammar).toBeUndefined();
    expect(requests[0].messages.at(-1).content).toContain("- price(");
  });

  test("saves nothing if the script stays faulty, and lets no reply control the terminal", async () => {
    const { myxo, at } = await deskWith({}, block("emit \x1b[2J"));
    const ending = await myxo("write", "Emit.", "--repairs", "0", "-o", "a.myx");
    expect(ending).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining("emit \uFFFD[2J") });
    expect(ending.stderr).not.toContain("\x1b");
    expect(existsSync(at("a.myx"))).toBe(false);
  });

  test.each([
    [["-o", "old.myx"], "old.myx exists already"],
    [["--host", "empty.mjs"], "export default"],
    [["--model", "other"], "The server has: coder"],
  ])("refuses %j before asking the model", async (flags, words) => {
    const { myxo, requests } = await deskWith({ "old.myx": "emit 0", "empty.mjs": "" });
    expect(await myxo("write", "Emit.", ...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
    expect(requests).toEqual([]);
  });
});

describe("myxo fix", () => {
  const FAULTY = "needs ping\nprint(ping())\n";
  const FIXED = "needs ping\nemit ping()\n";
  const DIFF = "--- a.myx\n+++ a.myx\n@@ -1,2 +1,2 @@\n needs ping\n-print(ping())\n+emit ping()\n";
  const asOnWindows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

  test("shows the diff, and changes nothing unasked", async () => {
    const { myxo, read } = await deskWith({ "a.myx": FAULTY }, block(FIXED));
    expect(await myxo("fix", "a.myx")).toEqual({ code: 1, stdout: DIFF, stderr: expect.stringContaining("--yes") });
    expect(read("a.myx")).toBe(FAULTY);
  });

  test("with --yes, changes the file, and keeps its byte-order mark and line ends", async () => {
    const { myxo, read } = await deskWith({ "a.myx": asOnWindows(FAULTY) }, block(FIXED));
    expect(await myxo("fix", "a.myx", "--yes")).toMatchObject({ code: 0, stdout: DIFF });
    expect(read("a.myx")).toBe(asOnWindows(FIXED));
  });

  test("leaves a file that was edited while the model worked", async () => {
    const edit = () => (writeFileSync(desk.at("a.myx"), "# mine"), block(FIXED));
    const desk = await deskWith({ "a.myx": FAULTY }, edit);
    expect(await desk.myxo("fix", "a.myx", "-y")).toMatchObject({ code: 2, stderr: expect.stringContaining("edited") });
    expect(desk.read("a.myx")).toBe("# mine");
  });

  test("asks nothing about a script that runs with its module, unless told what is wrong", async () => {
    const files = { "in/a.myx": 'weave "b.myx"\nemit b', "in/b.myx": "seed b = 1\nexpose b" };
    const { myxo, requests } = await deskWith(files, block("emit 2"));
    expect(await myxo("fix", "in/a.myx")).toMatchObject({ code: 0, stderr: expect.stringContaining("No fault") });
    expect(requests).toEqual([]);
    await myxo("fix", "in/a.myx", "--error", "It must emit 2.");
    expect(requests[0].messages.at(-1).content).toContain("It must emit 2.");
  });
});
