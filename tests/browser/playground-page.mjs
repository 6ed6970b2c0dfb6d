// Gives each test the built site in a fresh Chromium page, with the moves that a user makes there.
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";
import { test as baseTest, expect } from "vitest";
import { findChromium } from "../../tools/build/browser.mjs";

class PlaygroundPage {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.editor = page.getByRole("textbox", { name: "Script" });
    this.menu = page.getByRole("combobox", { name: "Example" });
    this.runButton = page.getByRole("button", { name: "Run", exact: true });
    this.stopButton = page.getByRole("button", { name: "Stop" });
    this.outcome = page.getByRole("region", { name: "Outcome" });
    this.output = page.getByRole("textbox", { name: "Output" });
    this.ledger = page.getByRole("region", { name: "Ledger" });
    this.timeline = page.getByRole("region", { name: "Timeline" });
    this.errorMarks = this.editor.locator(".cm-lintRange-error");
  }

  async load(path = "") {
    await this.page.goto(this.url + path, { waitUntil: "commit" });
    await this.editor.waitFor();
  }

  /** Loads a page that waits for its service worker however long a busy machine takes. */
  async loadIsolated(path) {
    await this.page.addInitScript(() => (AbortSignal.timeout = () => new AbortController().signal));
    await this.load(path);
  }

  /** Replaces the script in one go, as pasting does. */
  async paste(source) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(source);
  }

  /** Runs `source`, or else what the editor holds, and gives the headline that it ends with. */
  async run(source) {
    if (source !== undefined) await this.paste(source);
    await this.runButton.click();
    return this.ending();
  }

  async stop() {
    await this.stopButton.click();
    return this.ending();
  }

  async ending() {
    const headline = this.outcome.getByRole("heading").filter({ hasNotText: /Ready|Running/ });
    return headline.textContent();
  }

  headline() {
    return this.outcome.getByRole("heading").textContent();
  }

  sourceLines() {
    return this.editor.locator(".cm-line").allTextContents();
  }

  /** Only the lines that are drawn: those in sight and a margin around them. */
  outputLines() {
    return this.output.locator(".cm-line").allTextContents();
  }

  /** Each row as its outcome and its call, such as `done pay(40, "Hosting")`. */
  ledgerRows() {
    return this.ledger
      .locator("tr:has(.badge)")
      .evaluateAll((rows) =>
        rows.map((row) => `${row.querySelector(".badge").textContent} ${row.querySelector("code").textContent}`),
      );
  }

  /** Opens the timeline's table. A task that did not finish is followed by why. */
  async taskNames() {
    await this.timeline.getByText("Show as a table").click();
    return this.timeline.getByRole("rowheader").allTextContents();
  }
}

export const test = baseTest.extend({
  siteUrl: [
    // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const server = await preview({
        configFile: fileURLToPath(new URL("../../web/vite.config.ts", import.meta.url)),
        // The site must not depend on being at the root of its host.
        base: "/some/sub-path/",
        preview: { host: "127.0.0.1", port: 0 },
      });
      await use(server.resolvedUrls.local[0]);
      await server.close();
    },
    { scope: "file" },
  ],

  browser: [
    // eslint-disable-next-line no-empty-pattern -- As above.
    async ({}, use) => {
      const browser = await chromium.launch({ executablePath: findChromium() });
      await use(browser);
      await browser.close();
    },
    { scope: "file" },
  ],

  /** Nothing is loaded yet. The test fails if the page throws an error that nothing catches, or asks another host for anything. */
  async firstVisit({ browser, siteUrl }, use) {
    const context = await browser.newContext();
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => {
      if (!request.url().startsWith(siteUrl)) faults.push(`requested ${request.url()}`);
    });

    await use(new PlaygroundPage(page, siteUrl));
    await context.close();
    expect(faults).toEqual([]);
  },

  /** The page is loaded, in a browser that forbids service workers: one would hide requests from the tests' routes. */
  async playground({ firstVisit }, use) {
    await firstVisit.page.addInitScript(() => {
      navigator.serviceWorker.register = () => Promise.reject(new DOMException("Denied", "NotSupportedError"));
    });
    await firstVisit.load();
    await use(firstVisit);
  },
});
