// The pool of an installed package in Chromium and Firefox, on a page that Vite builds with no configuration.
import { cpSync, rmSync } from "node:fs";
import path from "node:path";

import puppeteer from "puppeteer-core";
import { build, preview } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";

import { findChromium, findFirefox } from "../../tools/build/browser.mjs";
import { makeProject } from "./installed.mjs";
import { endless, MIXED, MIXED_OUTCOME, PAIR } from "./scripts.mjs";

const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

const LAUNCH_OPTIONS = {
  Chromium: () => ({ executablePath: findChromium(), args: process.getuid?.() === 0 ? ["--no-sandbox"] : [] }),
  Firefox: () => ({ browser: "firefox", executablePath: findFirefox() }),
};

const project = makeProject();
const site = { root: path.join(project, "page"), configFile: false, logLevel: "error" };

beforeAll(async () => {
  cpSync(path.join(import.meta.dirname, "page"), site.root, { recursive: true });
  await build(site);
  return () => rmSync(project, { recursive: true });
});

// Side by side, so that one browser works while the other waits out a silent worker.
describe.each(Object.keys(LAUNCH_OPTIONS))("%s", { concurrent: true }, (name) => {
  let browser;
  beforeAll(async () => {
    browser = await puppeteer.launch(LAUNCH_OPTIONS[name]());
  });
  afterAll(() => browser?.close());

  describe.each([
    { title: "with isolation", isIsolated: true },
    { title: "without isolation", isIsolated: false },
  ])("$title", { concurrent: false }, ({ isIsolated }) => {
    /** The mode that waits for workers in a runner: `run` where it can. */
    const runnersMode = isIsolated ? "run" : "execute";
    let server, page;

    const load = () => page.goto(server.resolvedUrls.local[0]);
    const call = (...args) => page.evaluate((...args) => globalThis.call(...args), ...args);

    beforeAll(async () => {
      const headers = isIsolated ? ISOLATION : {};
      server = await preview({ ...site, preview: { host: "127.0.0.1", port: 0, headers } });
      page = await browser.newPage();
    });
    afterAll(async () => {
      await page?.close();
      await server?.close();
    });
    beforeEach(load);
    afterEach(async () => expect(await page.evaluate("crossOriginIsolated")).toBe(isIsolated));

    test.for([
      { place: "page", mode: "execute", isParallel: true },
      { place: "page", mode: "run", isParallel: false },
      { place: "runner", mode: "execute", isParallel: true },
      { place: "runner", mode: "run", isParallel: isIsolated },
      { place: "runner with no loan", mode: "execute", isParallel: false },
    ])("$mode on the $place gives the results that Node does", async ({ place, mode, isParallel }) => {
      const outcome = await call(place, "outcomeOf", mode, MIXED);
      expect(outcome).toMatchObject({ ...MIXED_OUTCOME, error: null });
      expect(outcome.events.map(({ worker }) => worker !== null)).toEqual(Array(2 * 23).fill(isParallel));
    });

    test.for([
      { place: "page", mode: "execute" },
      { place: "runner", mode: runnersMode },
    ])("$mode on the $place fills every worker, and frees them all by cancelling", async ({ place, mode }) => {
      const size = Math.min(await page.evaluate("navigator.hardwareConcurrency"), 16);
      for (let round = 0; round < 2; round++) {
        expect((await call(place, "cancelOnceStarted", mode, size)).error.kind).toBe("cancelled");
      }
      expect(await page.evaluate("workers.length")).toBe(size);
    });

    test("the library is fetched when a script first names it, and its tasks have it too", async () => {
      const fetched = () =>
        page.evaluate("performance.getEntriesByType('resource').some(({ name }) => /extended.*wasm/.test(name))");
      const source =
        'agent day(date) { report weekday(date) }\nreport gather [dispatch day("2025-03-09"), dispatch day("2025-03-10")]';
      expect((await call("page", "outcomeOf", "execute", PAIR)).value).toEqual([9, 16]);
      expect([(await call("page", "outcomeOf", "run", 'weekday("2025-03-09")')).error.code, await fetched()]).toEqual([
        "not-loaded",
        false,
      ]);
      for (const place of ["page", "runner"]) {
        expect((await call(place, "outcomeOf", "execute", source)).value).toEqual(["Sunday", "Monday"]);
      }
      expect(await fetched()).toBe(true);
    });

    // One way for each browser, since each wait is 10 seconds.
    if (isIsolated === (name === "Firefox")) {
      test("a worker that ends in silence is replaced", async () => {
        await call("runner", "outcomeOf", runnersMode, PAIR);
        await page.evaluate("workers.forEach((worker) => worker.terminate())");
        const { error } = await call("runner", "outcomeOf", runnersMode, endless(2));
        expect(error.message).toContain("no sign of life");
        expect((await call("runner", "outcomeOf", runnersMode, PAIR)).value).toEqual([9, 16]);
      });
    }

    if (isIsolated) {
      // Workers that a worker starts hang in about 3 of 10 loads in Firefox, which 16 loads miss 3 times in 1,000.
      test("16 page loads in a row all start their workers under a blocked runner", async () => {
        for (let loads = 0; loads < 16; loads++) {
          await load();
          const { value, events } = await call("runner", "outcomeOf", "run", PAIR);
          expect(value).toEqual([9, 16]);
          expect(events[0].worker).not.toBeNull();
        }
      });
    }
  });
});
