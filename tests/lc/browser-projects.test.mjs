// Projects behind directory handles, in Chromium, and zips. No test can work the folder picker, so the "opened"
// folder is one from browser storage.
import { fileURLToPath } from "node:url";

import { strToU8, zipSync } from "fflate";
import { memoryProject } from "myxo-wasm/lc";
import { importZip } from "myxo-wasm/lc/browser";
import puppeteer from "puppeteer-core";
import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";

import { findChromium } from "../../tools/build/browser.mjs";
import { serve } from "../ai/serve.mjs";

async function openPage() {
  const entry = fileURLToPath(new URL("../../dist/wasm/lc/projects/browser.js", import.meta.url));
  const lib = { entry, formats: ["iife"], name: "lc" };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { lib, write: false } });
  const { url } = await serve((request, response) => {
    const isScript = request.url === "/lc.js";
    response.setHeader("content-type", `text/${isScript ? "javascript" : "html"}; charset=utf-8`);
    response.end(isScript ? output[0].code : '<script src="lc.js"></script>');
  });
  const args = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const browser = await puppeteer.launch({ executablePath: findChromium(), args });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  return page;
}

test("stored files and opened folders' ids outlive the page, and a zip carries a project over", async () => {
  const page = await openPage();
  const idOf = (name) =>
    page.evaluate(async (name) => {
      const root = await navigator.storage.getDirectory();
      return (await globalThis.lc.openedProject(await root.getDirectoryHandle(name, { create: true }))).id;
    }, name);
  const id = await idOf("mine");
  await page.evaluate(async () => {
    const project = await globalThis.lc.storedProject("Été 1");
    for (const path of ["src/a.txt", "gone.txt", ".git/x.json"]) await project.write(path, "a longer first text");
    await project.write("src/a.txt", "\uFEFFé\r\n");
    await project.remove("gone.txt");
  });
  await page.reload();
  expect([await idOf("mine"), (await idOf("other")) === id]).toEqual([id, false]);
  const seen = await page.evaluate(async () => {
    const { deleteStoredProject, exportZip, importZip, storedProject, storedProjectNames } = globalThis.lc;
    const copy = await storedProject("copy");
    const { written } = await importZip(copy, await exportZip(await storedProject("Été 1")));
    await deleteStoredProject("Été 1");
    const absent = (await copy.read("no/such.txt", 9)) === undefined;
    return { written, absent, text: await copy.read("src/a.txt", 9), names: await storedProjectNames() };
  });
  expect(seen).toEqual({ written: ["src/a.txt"], absent: true, text: "\uFEFFé\r\n", names: ["copy"] });
});

test.each([
  [["A\\M.lcspec"], ["A/M.lcspec"]],
  [["./A/M.lcspec"], ["A/M.lcspec"]],
  [["Examples (1)/A/M.lcspec", "__MACOSX/x"], ["A/M.lcspec"]],
  [["Été\\Mes docs\\M.lcspec"], ["M.lcspec"]],
  [
    ["Work/M.lcspec", "Work/.myxo/workspace.json"],
    ["M.lcspec", ".myxo/workspace.json"],
  ],
])("a zip of %j gives %j", async (names, paths) => {
  const zip = zipSync(Object.fromEntries(names.map((name) => [name, strToU8("a")])));
  expect((await importZip(memoryProject(), zip)).written).toEqual(paths);
});

test("a backslash leads no further than a slash", async () => {
  const zip = zipSync({ "a\\..\\..\\b": strToU8("a") });
  await expect(importZip(memoryProject(), zip)).rejects.toMatchObject({ code: "bad-zip" });
});

test("an import skips what is not small text", async () => {
  const zip = zipSync({ "a.txt": strToU8("a"), "b.png": Uint8Array.of(0xff), "c.txt": new Uint8Array(1 << 20) });
  const { written, skipped } = await importZip(memoryProject(), zip);
  expect([written, skipped.map((reason) => reason.split(" ")[0]).sort()]).toEqual([["a.txt"], ["b.png", "c.txt"]]);
});

test.each([
  ["bad-zip", strToU8("this is a long way from being a zip")],
  ["bad-zip", zipSync({ "a.txt": strToU8("a"), "../b.txt": strToU8("b") })],
  ["conflict", zipSync({ "a.txt": strToU8("a"), "mine.txt": strToU8("b") })],
])("an import refused as %s writes nothing (%#)", async (code, zip) => {
  const project = memoryProject({ "mine.txt": "" });
  await expect(importZip(project, zip)).rejects.toMatchObject({ code });
  expect(await project.list("")).toEqual([{ name: "mine.txt", kind: "file" }]);
});
