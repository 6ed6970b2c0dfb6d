// The `dir` option lets a script weave the `.myx` files that are really under one folder, and learn nothing else.
import { symlinkSync } from "node:fs";
import path from "node:path";

import { execute } from "myxo-wasm";
import { beforeEach, expect, test } from "vitest";

import { folderWith } from "./folders.mjs";

let root;
let dir;

beforeEach(() => {
  root = folderWith({
    "app/lib/tax.myx": '\uFEFFweave "../rate.myx"\r\nemit "tax é", rate\r\n',
    "app/rate.myx": 'seed rate = 20\nexpose rate\nemit "rate"',
    "app/..dots.myx": 'emit "dots"',
    "app/notes.txt": 'emit "secret"',
    "app/latin1.myx": Buffer.from('emit "é"', "latin1"),
    "app/broken.myx": "\nemit (",
    "app/folder.myx/inner.myx": "",
    "app-private/secret.myx": 'emit "secret"',
  });
  dir = path.join(root, "app");
  symlinkSync("rate.myx", path.join(dir, "alias.myx"));
  symlinkSync("notes.txt", path.join(dir, "notes.myx"));
  symlinkSync("../app-private/secret.myx", path.join(dir, "leak.myx"));
  symlinkSync("../app-private", path.join(dir, "door"));
  symlinkSync("loop.myx", path.join(dir, "loop.myx"));
  symlinkSync("app", path.join(root, "link"));
});

const weave = (file, options) => execute(`weave "${file}"`, { dir, ...options });

test("a path is relative to the weaving file", async () => {
  expect((await weave("lib/tax.myx")).output).toBe("rate\ntax é 20\n");
  expect((await weave("..dots.myx")).output).toBe("dots\n");
});

test("two paths to one file are one module", async () => {
  const source = 'weave "rate.myx"\nweave "./lib/../rate.myx"\nweave "alias.myx"';
  expect(await execute(source, { dir })).toMatchObject({ ok: true, output: "rate\n" });
});

test("`dir` itself may be a link", async () => {
  expect((await weave("rate.myx", { dir: path.join(root, "link") })).output).toBe("rate\n");
});

test("an error names the module by its path from `dir`", async () => {
  expect((await weave("broken.myx")).error).toMatchObject({ kind: "syntax", file: "broken.myx", line: 2 });
});

test.each([
  ["../app-private/secret.myx", "outside"],
  ["../app-private/absent.myx", "outside"],
  ["leak.myx", "outside"],
  ["door/secret.myx", "outside"],
  ["notes.txt", ".myx"],
  ["notes.myx", ".myx"],
  ["absent.myx", "no such file"],
  ["folder.myx", "not a plain file"],
  ["loop.myx", "can't be read"],
  ["rate.myx\0.myx", "can't be read"],
  ["latin1.myx", "UTF-8"],
])("%j is refused, and the reason shows no host path", async (file, reason) => {
  const { error, output } = await weave(file);
  expect({ output, code: error.code }).toEqual({ output: "", code: "module-not-loaded" });
  expect(error.message.split(": ").at(-1)).toContain(reason);
  expect(JSON.stringify(error)).not.toContain(path.basename(root));
});

test("an absolute path outside is refused", async () => {
  expect((await weave(path.join(root, "app-private/secret.myx"))).error.message).toContain("outside");
});

test("nothing is woven without `dir`, or with a null loader beside it", async () => {
  expect((await weave("rate.myx", { dir: undefined })).error.code).toBe("no-modules");
  expect((await weave("rate.myx", { moduleLoader: null })).error.code).toBe("no-modules");
});

test("a `dir` that doesn't exist is the caller's mistake", async () => {
  const mistake = { name: "TypeError", message: expect.stringContaining("`dir`") };
  await expect(weave("rate.myx", { dir: path.join(root, "absent") })).rejects.toMatchObject(mistake);
});
