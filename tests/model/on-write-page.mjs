// Uses the built site as a visitor would: imports a model, turns the network off, and gives tasks to the Write page.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { chromium } from "playwright-core";

import { findChromium } from "../../tools/build/browser.mjs";
import { serveFolders } from "../browser/site-server.mjs";
import { writePageOn } from "../browser/write-page.mjs";

/** A quick typist: 100 words a minute. */
const KEY_MS = 120;

/** The site sets no limit on threads but the count of cores, so that is what is set here. */
function pretendCores(cores) {
  Object.defineProperty(globalThis.navigator, "hardwareConcurrency", { value: cores });
}

async function installAndGoOffline(page, host, gguf) {
  await page.goto(`${host.origin}/#/models`, { waitUntil: "commit" });
  await page.getByText("Works offline").waitFor();
  if (!(await page.evaluate(() => globalThis.crossOriginIsolated))) await page.reload();
  await page.locator('input[type="file"]').setInputFiles(gguf);
  await page.getByRole("button", { name: /^Delete / }).waitFor();
  host.intercept = (request) => request.socket.destroy();
  await page.context().setOffline(true);
  await page.goto("about:blank");
  await page.goto(`${host.origin}/#/write`, { waitUntil: "commit" });
}

/** The clock runs from the click to the first character of the reply. */
async function give(page, task) {
  const parts = writePageOn(page);
  await parts.task.clear();
  await parts.task.pressSequentially(task, { delay: KEY_MS });
  await parts.button("Write the script").hover();
  const started = performance.now();
  const firstReply = page
    .getByText("The model is writing")
    .waitFor()
    .then(() => performance.now() - started);
  const [waitMs, attempts] = await Promise.all([firstReply, parts.ask()]);
  const script = await parts.script();
  if (script !== "") await page.getByText("Loading the engine").waitFor({ state: "hidden" });
  if (
    !(await parts
      .button("Approve and run")
      .isEnabled({ timeout: 1000 })
      .catch(() => false))
  )
    return { waitMs, attempts, script, ledger: [] };
  await parts.approve();
  return { waitMs, attempts, script, ledger: await parts.ledger() };
}

/** Calls `use` with a function that gives the page a task, and resolves to what came of it. */
export async function onWritePage({ site, gguf, cores, language = "myxo" }, use) {
  const profile = mkdtempSync(path.join(tmpdir(), "myxo-write-"));
  const host = await serveFolders({ "/": site });
  let browser;
  try {
    // A profile on disk, since a private window keeps its files in memory.
    browser = await chromium.launchPersistentContext(profile, { executablePath: findChromium() });
    browser.setDefaultTimeout(20 * 60_000);
    if (cores) await browser.addInitScript(pretendCores, cores);
    const page = await browser.newPage();
    await installAndGoOffline(page, host, gguf);
    await page.getByRole("combobox", { name: "Language" }).selectOption(language);
    return await use((task) => give(page, task));
  } finally {
    await browser?.close();
    await host.close();
    rmSync(profile, { recursive: true });
  }
}
