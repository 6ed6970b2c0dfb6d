// The built-in evaluators give the same verdicts in Chromium, bundled as a site would bundle them, as they do in Node.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { findChromium } from "../../tools/build/browser.mjs";
import { cases } from "../lc/evaluator-cases.mjs";

const ENTRY = fileURLToPath(new URL("../lc/gate-runners.mjs", import.meta.url));

let outDir, server, browser, page;

beforeAll(async () => {
  outDir = await mkdtemp(path.join(tmpdir(), "myxo-gates-"));
  const rolldownOptions = { input: ENTRY, preserveEntrySignatures: "strict", output: { entryFileNames: "index.js" } };
  const config = {
    configFile: false,
    logLevel: "error",
    worker: { format: "es" },
    build: { outDir, rolldownOptions },
    preview: { host: "127.0.0.1", port: 0 },
  };
  await build(config);
  server = await preview(config);
  browser = await chromium.launch({ executablePath: findChromium() });
  page = await browser.newPage();
  await page.goto(`${server.resolvedUrls.local[0]}index.js`);
  await page.addScriptTag({ type: "module", content: 'import * as all from "/index.js"; window.runners = all;' });
  await page.waitForFunction(() => window.runners);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  await rm(outDir, { recursive: true, force: true });
});

test.for(cases)("$gate: $name is $status", async ({ status, message, runner, gate, candidate }) => {
  const verdict = await page.evaluate(
    ([runner, ...args]) => window.runners[runner](...args),
    [runner, gate, candidate],
  );
  expect(verdict).toMatchObject({ status, message: expect.stringContaining(message) });
});
