// The service worker isolates the site on a host that sends no special headers, and its one reload costs the user nothing.
import { expect } from "vitest";
import { test } from "./playground-page.mjs";

const isIsolated = (page) => page.evaluate(() => crossOriginIsolated);

/** Gives a list that grows by one each time the page's document is asked for. */
function watchLoads(page) {
  const loads = [];
  page.on("request", (request) => request.isNavigationRequest() && loads.push(request.url()));
  return loads;
}

async function expectTasksToRun(playground) {
  await playground.run("agent twice(n) { report 2 * n }\nemit gather [dispatch twice(1), dispatch twice(2)]");
  expect(await playground.outputLines()).toEqual(["[2, 4]"]);
}

test("a first visit reloads once and keeps its address, and the next needs no reload", async ({ firstVisit }) => {
  const { page, url } = firstVisit;
  const loads = watchLoads(page);
  await firstVisit.loadIsolated("index.html?from=a#/playground");

  expect([await isIsolated(page), loads.length, page.url()]).toEqual([true, 2, `${url}index.html?from=a#/playground`]);
  await expectTasksToRun(firstVisit);
  const sharing = page.workers().map((worker) => worker.evaluate(() => crossOriginIsolated));
  expect(sharing.length).toBeGreaterThan(1);
  expect(await Promise.all(sharing)).not.toContain(false);

  await firstVisit.load();
  expect([await isIsolated(page), loads.length]).toEqual([true, 3]);
});

test("a hard reload loses isolation, reloads no further, and still runs tasks", async ({ firstVisit }) => {
  const { page } = firstVisit;
  await firstVisit.loadIsolated();
  const loads = watchLoads(page);
  const devtools = await page.context().newCDPSession(page);
  await Promise.all([page.waitForEvent("load"), devtools.send("Page.reload", { ignoreCache: true })]);

  await expectTasksToRun(firstVisit);
  expect([await isIsolated(page), loads.length]).toEqual([false, 1]);
});

test("a browser that the headers don't isolate reloads once, and not on its next visit", async ({ firstVisit }) => {
  const { page } = firstVisit;
  await page.addInitScript(() => Object.defineProperty(globalThis, "crossOriginIsolated", { value: false }));
  const loads = watchLoads(page);
  await firstVisit.loadIsolated();
  expect(loads.length).toBe(2);

  await firstVisit.load();
  expect(loads.length).toBe(3);
});

test("a slow service worker leaves the user's text and run alone, and isolates the next visit", async ({
  firstVisit,
}) => {
  const { page } = firstVisit;
  await page.addInitScript(() => {
    if (!navigator.serviceWorker) return;
    const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
    const released = new Promise((resolve) => (globalThis.release = resolve));
    navigator.serviceWorker.register = (url) => released.then(() => register(url));
  });
  const loads = watchLoads(page);
  await firstVisit.load();
  const script = ['emit "mine"', "reinforce live { }"];
  await firstVisit.paste(script.join("\n"));
  await firstVisit.runButton.click();
  await firstVisit.output.waitFor();

  await page.evaluate(async () => {
    globalThis.release();
    await navigator.serviceWorker.ready;
  });
  expect(await firstVisit.stop()).toBe("Stopped");
  expect([await firstVisit.sourceLines(), loads.length]).toEqual([script, 1]);

  await firstVisit.load();
  expect(await isIsolated(page)).toBe(true);
});

test.for([
  ["missing", () => delete Navigator.prototype.serviceWorker],
  ["never ready", () => navigator.serviceWorker && (navigator.serviceWorker.register = async () => undefined)],
])("with service workers %s, the page loads once and runs tasks", async ([, disable], { firstVisit }) => {
  const { page } = firstVisit;
  await page.addInitScript(disable);
  const loads = watchLoads(page);
  await firstVisit.load();

  await expectTasksToRun(firstVisit);
  expect([await isIsolated(page), loads.length]).toEqual([false, 1]);
});

test("a page in a folder below the site is left as its host sent it", async ({ firstVisit }) => {
  await firstVisit.loadIsolated();
  firstVisit.site.allow("404");
  const response = await firstVisit.page.goto(`${firstVisit.url}another-site/`);

  expect(response.headers()).not.toHaveProperty("cross-origin-embedder-policy");
  expect(await isIsolated(firstVisit.page)).toBe(false);
});
