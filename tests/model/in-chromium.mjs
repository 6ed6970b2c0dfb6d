// Imports a GGUF file into a fresh Chromium, and runs a flow on it there.
/* global site, tell */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { chromium } from "playwright-core";

import { findChromium } from "../../tools/build/browser.mjs";
import { serveSite } from "../ai/site.mjs";

/** Runs in the page. A flow has no seed of its own, so each request gets the next one, and a run can be repeated. */
async function runOnInstalledModel({ files, module, threads, seed }) {
  const store = site.modelsWith({ threads, gpu: false });
  async function load(id, options) {
    const model = await store.load(id, options);
    return { ...model, generate: (request) => model.generate({ ...request, seed: seed++ }) };
  }
  const told = [];
  const onEvent = (event) => told.push(tell(event));
  const record = await site.runFlow({
    project: site.memoryProject(files),
    module,
    models: { ...store, load },
    onEvent,
  });
  await Promise.all(told);
  return record;
}

/** Calls `use` with a page of tests/ai that has the model installed. */
export async function withModelInChromium(gguf, use) {
  const folder = mkdtempSync(path.join(tmpdir(), "myxo-model-"));
  let server, browser;
  try {
    server = await serveSite(path.join(folder, "site"));
    // A profile on disk, since a private window keeps its files in memory.
    browser = await chromium.launchPersistentContext(path.join(folder, "profile"), { executablePath: findChromium() });
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    await page.getByLabel("Model file").setInputFiles(gguf);
    await page.evaluate(() => site.models.importFile(site.chosenFile()));
    return await use(page);
  } finally {
    await browser?.close();
    await server?.close();
    rmSync(folder, { recursive: true });
  }
}

/** Gives the run's record. */
export const runInChromium = ({ gguf, onEvent, ...run }) =>
  withModelInChromium(gguf, async (page) => {
    await page.exposeFunction("tell", onEvent);
    return page.evaluate(runOnInstalledModel, run);
  });
