// Uses the built site as a visitor would: imports a model, and turns the network off.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { chromium } from "playwright-core";

import { findChromium } from "../../tools/build/browser.mjs";
import { serveFolders } from "../browser/site-server.mjs";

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
}

/** Calls `use` with the page at `route`. */
export async function onOfflineSite({ site, gguf, cores, route }, use) {
  const profile = mkdtempSync(path.join(tmpdir(), "myxo-offline-"));
  const host = await serveFolders({ "/": site });
  let browser;
  try {
    // A profile on disk, since a private window keeps its files in memory.
    browser = await chromium.launchPersistentContext(profile, { executablePath: findChromium() });
    browser.setDefaultTimeout(20 * 60_000);
    if (cores) await browser.addInitScript(pretendCores, cores);
    const page = await browser.newPage();
    await installAndGoOffline(page, host, gguf);
    await page.goto(`${host.origin}/#/${route}`, { waitUntil: "commit" });
    return await use(page);
  } finally {
    await browser?.close();
    await host.close();
    rmSync(profile, { recursive: true });
  }
}
