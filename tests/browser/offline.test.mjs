// After one visit the site needs no network, and an update is taken whole or not at all.
// models.test.mjs runs a model and a flow with no network.
import { readFileSync, statSync } from "node:fs";
import { expect } from "vitest";
import { NEXT, nextRelease } from "./next-release.mjs";
import { PlaygroundPage } from "./playground-page.mjs";
import { BUILT_SITE, serveFolders } from "./site-server.mjs";
import { Site, test as siteTest } from "./site.mjs";

const SUB_PATH = "/a%20team/myxo/";
const TASKS = "agent twice(n) { report 2 * n }\nemit gather [dispatch twice(1), dispatch twice(2)]";
const UNHURRIED = { timeout: 60_000 };

const test = siteTest.extend({
  // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
  async host({}, use) {
    const host = await serveFolders({ [SUB_PATH]: BUILT_SITE });
    await use(host);
    await host.close();
  },

  async visitor({ browser, host }, use) {
    const site = await Site.start(browser, host.origin + SUB_PATH);
    await site.waitForIsolation();
    await use(site);
    await site.close();
  },
});

const worksOffline = (page) => page.getByText("Works offline");
const updateButton = (page) => page.getByRole("button", { name: "Reload to update" });

/** The host stops answering too, so that nothing can reach it by a way that the browser's switch misses. */
async function goOffline({ page }, host) {
  host.intercept = (request) => request.socket.destroy();
  await page.context().setOffline(true);
}

async function reload(site, route) {
  await site.open(route);
  await site.page.reload({ waitUntil: "commit" });
  await site.page.locator("main").waitFor();
}

/** For each script and style sheet that the document has loaded, which release it is of. */
async function releasesIn(page) {
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const texts = loaded.filter((address) => /\.(?:js|css)$/.test(address));
  return [...new Set(texts.map((address) => (address.includes(NEXT) ? "next" : "first")))];
}

const storedAddresses = (page) =>
  page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(stores.map((store) => store.keys()))).flat().map(({ url }) => url);
  });

/** Does what the browser does by itself at a visit, and gives the state in which the new service worker ends. */
const lookForUpdate = (page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
      await new Promise((resolve) => (worker.onstatechange = resolve));
    }
    return worker.state;
  });

test("after one visit to the home page, every page loads and works with no network", async ({ visitor, host }) => {
  const { page } = visitor;
  await visitor.open();
  await worksOffline(page).waitFor(UNHURRIED);
  const links = page.getByRole("navigation", { name: "Site" }).getByRole("link");
  const routes = await links.evaluateAll((all) => all.map(({ hash }) => hash.slice(2)));
  expect(routes).toContain("playground");
  await goOffline(visitor, host);

  for (const route of ["", ...routes]) {
    await reload(visitor, route);
    expect(await page.getByRole("heading", { level: 1 }).textContent()).not.toMatch(/could not be shown/);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  }

  await visitor.open("playground");
  const playground = new PlaygroundPage(visitor);
  await playground.run(TASKS);
  expect(await playground.outputLines()).toEqual(["[2, 4]"]);
});

test("the playground runs while the model runtime is still on its way", async ({ visitor, host }) => {
  const held = [];
  host.intercept = (request, response) => /wllama.*\.wasm$/.test(request.url) && held.push(response);
  const playground = new PlaygroundPage(visitor);
  await playground.load();
  await expect.poll(() => held.length, UNHURRIED).toBe(1);

  await playground.run(TASKS);
  expect(await playground.outputLines()).toEqual(["[2, 4]"]);
  expect(await worksOffline(visitor.page).count()).toBe(0);

  // A download that broke off is taken up again at the next visit.
  host.intercept = () => false;
  held[0].destroy();
  await playground.load();
  await worksOffline(visitor.page).waitFor(UNHURRIED);
  const runtimes = (await storedAddresses(visitor.page)).filter((address) =>
    /(?:wllama|pyodide).*\.wasm$/.test(address),
  );
  expect(runtimes).toEqual([expect.stringContaining("wllama")]);
});

test.for([
  ["Firefox/128.0", "wllama"],
  ["Version/17.0 Safari/605.1.15", "wllama-compat"],
])("%s without JSPI keeps the build that wllama uses there", async ([agent, build], { visitor, host }) => {
  const disguise = `delete WebAssembly.Suspending; Object.defineProperty(navigator, "userAgent", { value: "${agent}" });`;
  host.intercept = (request, response) =>
    request.url.endsWith("/service-worker.js") &&
    response
      .writeHead(200, { "content-type": "text/javascript" })
      .end(disguise + readFileSync(`${BUILT_SITE}/service-worker.js`));
  await visitor.open();
  await worksOffline(visitor.page).waitFor(UNHURRIED);
  const stored = (await storedAddresses(visitor.page)).filter((address) => /wllama.*\.wasm$/.test(address));
  const sizes = stored.map((address) => statSync(`${BUILT_SITE}/assets/${address.split("/").at(-1)}`).size);
  expect(sizes).toEqual([statSync(`${BUILT_SITE}/../${build}/wllama.wasm`).size]);
});

test("an update waits until it is whole, leaves an open tab on its own files, and keeps the user's draft", async ({
  visitor,
  host,
}) => {
  const { page } = visitor;
  const playground = new PlaygroundPage(visitor);
  await playground.load();
  await worksOffline(page).waitFor(UNHURRIED);
  await playground.paste('emit "mine"');

  // Half uploaded: the host answers for one script with its error page, and calls that a success.
  host.folders[SUB_PATH] = nextRelease();
  host.intercept = (request, response) => request.url.includes("script-runner") && response.end("<h1>Not here</h1>");
  expect(await lookForUpdate(page)).toBe("redundant");
  expect(await updateButton(page).count()).toBe(0);
  expect(await playground.run()).toBe("Finished");

  host.intercept = () => false;
  expect(await lookForUpdate(page)).toBe("activated");
  await updateButton(page).waitFor();

  // The host no longer has the files of this tab's release.
  await visitor.open("manual/language");
  await page.getByRole("heading", { name: "The Myxo language" }).waitFor();
  await visitor.open("playground");
  expect(await playground.run()).toBe("Finished");
  expect(await releasesIn(page)).toEqual(["first"]);

  await goOffline(visitor, host);
  await Promise.all([page.waitForEvent("load"), updateButton(page).click()]);
  await worksOffline(page).waitFor();
  expect(await playground.run()).toBe("Finished");
  expect([await playground.outputLines(), await releasesIn(page)]).toEqual([["mine"], ["next"]]);
  const scripts = (await storedAddresses(page)).filter((address) => address.endsWith(".js"));
  expect(scripts.filter((address) => !address.includes(NEXT))).toEqual([]);
});

test("the browser can install the site, from its own folder", async ({ visitor }) => {
  const { page, url } = visitor;
  await visitor.open();
  const devtools = await page.context().newCDPSession(page);
  const { errors, manifest } = await devtools.send("Page.getAppManifest");
  expect({ errors, ...manifest }).toMatchObject({ errors: [], startUrl: url, scope: url, display: "kStandalone" });

  for (const { url: src, sizes } of manifest.icons) {
    const measured = await page.evaluate(async (src) => {
      const { width, height } = await globalThis.createImageBitmap(await (await fetch(src)).blob());
      return `${width}x${height}`;
    }, src);
    expect(measured).toBe(sizes);
  }
  expect(manifest.icons.map(({ sizes }) => sizes)).toEqual(expect.arrayContaining(["192x192", "512x512"]));
});

test("the page runs no inline script, and the worker that runs scripts reaches no other host", async ({ visitor }) => {
  const { page } = visitor;
  const other = await serveFolders({});
  visitor.allow(/Content Security Policy/);
  const playground = new PlaygroundPage(visitor);
  await playground.load();
  await playground.run("emit 1");

  await expect(page.addScriptTag({ content: "globalThis.ran = true" })).rejects.toThrow(/Content Security Policy/);
  const runner = page.workers().find((worker) => worker.url().includes("script-runner"));
  const fetched = runner.evaluate((origin) => fetch(origin, { mode: "no-cors" }), other.origin);
  await expect(fetched).rejects.toThrow("Failed to fetch");
  await other.close();
  expect(other.requests).toEqual([]);
});
