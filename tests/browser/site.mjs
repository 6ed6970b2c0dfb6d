// Gives each test the built site in a fresh Chromium page, served under a sub-path by a host that sends no special headers.
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { test as baseTest, expect } from "vitest";
import { findChromium } from "../../tools/build/browser.mjs";
import { BUILT_SITE, serveFolders } from "./site-server.mjs";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844 };

const SUB_PATH = "/some/sub-path/";
const SCREENSHOTS = fileURLToPath(new URL("../../build/screenshots", import.meta.url));
const LOOKS = [
  { name: "dark", colorScheme: "dark", viewport: DESKTOP },
  { name: "phone", colorScheme: "light", viewport: PHONE },
  { name: "light", colorScheme: "light", viewport: DESKTOP },
];

export class Site {
  #faults = [];
  #allowed = [];

  static async start(browser, url) {
    const context = await browser.newContext({ viewport: DESKTOP });
    return new Site(await context.newPage(), url);
  }

  constructor(page, url) {
    this.page = page;
    this.url = url;
    const context = page.context();
    context.on("weberror", (event) => this.#faults.push(event.error().message));
    context.on("console", (message) => {
      if (message.type() === "error") this.#faults.push(`${message.text()} (${message.location().url})`);
    });
    context.on("request", (request) => {
      const isOwn = request.url().startsWith(url) || /^(?:blob|data):/.test(request.url());
      if (!isOwn) this.#faults.push(`requested ${request.url()}`);
    });
  }

  /** Goes to `#/route`, and waits for the page's <main>. The document is loaded only the first time. */
  async open(route = "") {
    await this.page.goto(`${this.url}#/${route}`, { waitUntil: "commit" });
    await this.page.locator(`body[data-page="${route.split("/")[0] || "landing"}"] main`).waitFor();
  }

  /** Lets the page wait for its service worker however long a busy machine takes, so that it is sure to be isolated. */
  waitForIsolation() {
    return this.page.addInitScript(() => {
      const timeout = AbortSignal.timeout.bind(AbortSignal);
      AbortSignal.timeout = (ms) => (globalThis.crossOriginIsolated ? timeout(ms) : new AbortController().signal);
    });
  }

  forbidServiceWorkers() {
    return this.page.context().addInitScript(() => {
      if (globalThis !== globalThis.top || !navigator.serviceWorker) return;
      navigator.serviceWorker.register = () => Promise.reject(new DOMException("Denied", "NotSupportedError"));
    });
  }

  /** Excuses the errors and outside requests whose text or address contains this string or matches this pattern. */
  allow(pattern) {
    this.#allowed.push((fault) => (typeof pattern === "string" ? fault.includes(pattern) : pattern.test(fault)));
  }

  /** What axe-core finds in the page as it stands, and whether it is wider than the window. */
  async violations() {
    if (await this.page.evaluate(() => !globalThis.axe)) await this.page.evaluate(axe.source);
    return this.page.evaluate(async () => {
      const { violations } = await globalThis.axe.run({ iframes: false, resultTypes: ["violations"] });
      const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
      const { scrollWidth, clientWidth } = globalThis.document.documentElement;
      return scrollWidth > clientWidth ? [...found, `the page is ${scrollWidth} px wide, in ${clientWidth}`] : found;
    });
  }

  /** `violations` in dark, at phone width and in light. With SCREENSHOTS=1 it saves each as build/screenshots/NAME-LOOK.png. */
  async violationsInEveryLook(name) {
    const found = [];
    for (const look of LOOKS) {
      await this.page.emulateMedia({ colorScheme: look.colorScheme });
      await this.page.setViewportSize(look.viewport);
      await this.screenshot(`${name}-${look.name}`);
      found.push(...(await this.violations()).map((violation) => `${look.name}: ${violation}`));
    }
    return found;
  }

  /** With SCREENSHOTS=1, saves the whole page as build/screenshots/NAME.png. */
  async screenshot(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: `${SCREENSHOTS}/${name}.png`, fullPage: true });
  }

  /** Fails the test if a page threw, logged an error (a breach of its policy is one), or asked another host for anything. */
  async close() {
    const faults = this.#faults.filter((fault) => !this.#allowed.some((allows) => allows(fault)));
    await this.page.context().close();
    expect(faults).toEqual([]);
  }
}

export const test = baseTest.extend({
  siteUrl: [
    // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const host = await serveFolders({ [SUB_PATH]: BUILT_SITE });
      await use(host.origin + SUB_PATH);
      await host.close();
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

  /** Nothing is loaded yet, and the service worker is left to install. */
  async newVisitor({ browser, siteUrl }, use) {
    const site = await Site.start(browser, siteUrl);
    await use(site);
    await site.close();
  },

  /** Nothing is loaded yet. Service workers are forbidden: one would hide requests from routes, and store the whole site. */
  async site({ newVisitor }, use) {
    await newVisitor.forbidServiceWorkers();
    await use(newVisitor);
  },
});
