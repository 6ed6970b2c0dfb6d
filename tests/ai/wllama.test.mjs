// `wllamaModels` with the real wllama in Chromium, on a tiny model with random weights.
/* global site */
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { CATALOGUE, wllamaModels } from "myxo-wasm/ai";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";

import { findChromium } from "../../tools/build/browser.mjs";
import { DOUBLE } from "./double-module.mjs";
import { serve } from "./serve.mjs";
import { serveSite } from "./site.mjs";
import { QUANTIZATIONS, tinyGguf } from "./tiny-gguf.mjs";

const GGUF = tinyGguf();
const TINY = { id: "tiny", displayName: "tiny", providerId: "llamacpp", sizeBytes: GGUF.length };
const ENDLESS = { grammar: 'root ::= "a" root', maxTokens: 8000 };

const modelError = (code, words) => ({ name: "ModelError", code, message: expect.stringContaining(words) });

const folder = mkdtempSync(path.join(tmpdir(), "myxo-wllama-"));
const pageErrors = [];
const foreignRequests = [];
let server, browser, page;

async function launch() {
  // A profile on disk, since a private window keeps its files in memory.
  browser = await chromium.launchPersistentContext(path.join(folder, "profile"), {
    executablePath: findChromium(),
    // A route would block other hosts too, but would turn off the cache that spares fetching and compiling wllama again.
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  browser.on("weberror", (event) => {
    // Given a wrong `wasmUrl`, wllama's worker also throws, unless we have stopped it by then.
    if (!event.error().message.startsWith("Aborted(CompileError")) pageErrors.push(event.error());
  });
  browser.on("request", (request) => {
    if (!new URL(request.url()).origin.startsWith("http://127.0.0.1:")) foreignRequests.push(request.url());
  });
  page = await openTab();
}

async function openTab(prepare) {
  const tab = await browser.newPage();
  await prepare?.(tab);
  await tab.goto(server.resolvedUrls.local[0]);
  return tab;
}

beforeAll(async () => {
  server = await serveSite(path.join(folder, "site"));
  await launch();
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  rmSync(folder, { recursive: true });
});

afterEach(() => {
  expect(pageErrors.splice(0)).toEqual([]);
  expect(foreignRequests.splice(0)).toEqual([]);
});

const choose = (name, buffer) => page.getByLabel("Model file").setInputFiles({ name, mimeType: "", buffer });
const list = () => page.evaluate(() => site.models.list());
const storedFiles = () => page.evaluate(() => site.storedFiles());
const importFailure = () => page.evaluate(() => site.failureOf(site.models.importFile(site.chosenFile())));
const downloadFailure = (url) => page.evaluate((url) => site.failureOf(site.models.download(url)), url);

async function deleteAll() {
  for (const { id } of await list()) await page.evaluate((id) => site.models.delete(id), id);
}

/** Gives the address of "tiny.gguf" on another origin, and a promise that its first response has closed. */
async function host(answer, stopLater) {
  let closed;
  const { url } = await serve((_, response) => {
    closed ??= once(response, "close");
    answer(response.setHeader("access-control-allow-origin", "*"));
  }, stopLater);
  return { url: `${url}/tiny.gguf`, closed: () => closed };
}

const sendHalf = (response, then) =>
  response.setHeader("content-length", GGUF.length).write(GGUF.subarray(0, GGUF.length / 2), then);

describe("outside a browser", () => {
  test("the store says what it needs", async () => {
    const listing = wllamaModels({ wasmUrl: "/wllama.wasm" }).list();
    await expect(listing).rejects.toMatchObject(modelError("unsupported", "In Node, use an endpoint"));
  });

  test.each([{ wasmUrl: undefined }, { contextSize: 1.5 }, { threads: 0 }])("%o is refused", (options) => {
    expect(() => wllamaModels({ wasmUrl: "/wllama.wasm", ...options })).toThrow(Object.keys(options)[0]);
  });

  test.each(CATALOGUE)("$id is named after its file, as an installed model is", ({ id, url }) => {
    expect(path.posix.basename(url, ".gguf")).toBe(id);
  });
});

describe("an install that succeeds", () => {
  afterEach(deleteAll);

  test("a file is imported, is never overwritten, and can be deleted", async () => {
    await choose("My cafe\u0301 100%.GGUF", GGUF);
    const id = "My caf\u00e9 100%";
    const info = { ...TINY, id, displayName: id };
    expect(await page.evaluate(() => site.models.importFile(site.chosenFile()))).toEqual(info);
    expect(await importFailure()).toEqual(modelError("already-installed", id));
    expect(await list()).toEqual([info]);

    await page.evaluate((id) => site.models.delete(id), id);
    expect(await storedFiles()).toEqual([]);
    const loading = page.evaluate((id) => site.failureOf(site.models.load(id)), id);
    expect(await loading).toEqual(modelError("unknown-model", "not installed"));
  });

  test.each(Object.keys(QUANTIZATIONS))(
    "our kernel for %s gives the reply that wllama's own does",
    async (quantized) => {
      await choose("tiny.gguf", tinyGguf({ quantized }));
      const [own, stock] = await page.evaluate(async () => {
        await site.models.importFile(site.chosenFile());
        const replies = [];
        for (const options of [{}, { wasmUrl: site.stockWasmUrl }]) {
          const model = await site.modelsWith(options).load("tiny");
          replies.push((await site.ask(model, { temperature: 0, maxTokens: 12, grammar: "root ::= [!-~]{12}" })).text);
          await model.dispose();
        }
        return replies;
      });
      expect(new Set(stock).size).toBeGreaterThan(3);
      expect(own).toBe(stock);
    },
  );

  test("a flow runs on an imported model, from a failed gate to Accepted, and then unloads it", async () => {
    await choose("tiny.gguf", GGUF);
    const replies = ["export const double = (n) => n + 2;", "export const double = (n) => n * 2;"];
    const { record, streamed } = await page.evaluate(
      async ([files, replies]) => {
        await site.models.importFile(site.chosenFile());
        // Random weights can't write a program, so a grammar leaves them no other reply.
        async function load(id, options) {
          const model = await site.models.load(id, options);
          const grammar = () => `root ::= ${JSON.stringify(replies.shift())}`;
          return { ...model, generate: (request) => model.generate({ ...request, grammar: grammar() }) };
        }
        let streamed = "";
        const record = await site.runFlow({
          project: site.memoryProject(files),
          module: "Double",
          models: { list: site.models.list, load },
          onEvent: (event) => (streamed += event.type === "text" ? event.text : ""),
        });
        return { record, streamed };
      },
      [DOUBLE, replies],
    );
    expect([record.outcome, record.reason]).toEqual(["Accepted", undefined]);
    expect(record.files["double.js"].trim()).toBe(replies[1]);
    expect(streamed).toBe(replies.join(""));
    const eventsOf = (type) => record.events.filter((event) => event.type === type);
    expect(eventsOf("loaded")).toMatchObject([{ model: TINY }]);
    expect(eventsOf("evaluated").map(({ evidence }) => evidence.status)).toEqual(["Fail", "Pass"]);
    const wllamaWorkers = () => page.workers().filter((worker) => worker.url().startsWith("blob:"));
    await expect.poll(wllamaWorkers, { timeout: 60_000 }).toHaveLength(0);
  });
});

describe("an install that fails leaves nothing", () => {
  afterEach(async () => {
    expect(await storedFiles()).toEqual([]);
    await expect.poll(() => page.workers().length, { timeout: 60_000 }).toBe(0);
  });

  test.each([
    ["an empty file", "a.gguf", Buffer.alloc(0), "not a GGUF file"],
    ["a web page", "a.gguf", Buffer.from("<!doctype html>"), "not a GGUF file"],
    ["part of a split model", "a-00001-of-00003.gguf", GGUF, "split model"],
    ["a file that is cut short", "a.gguf", GGUF.subarray(0, -100), "damaged, incomplete"],
    ["a damaged header", "a.gguf", Buffer.from(GGUF).fill(0x7f, 24, 200), "damaged, incomplete"],
  ])("%s", async (_, name, bytes, words) => {
    await choose(name, bytes);
    expect(await importFailure()).toEqual(modelError("bad-file", words));
  });

  test.each([
    ["a missing file", (response) => response.writeHead(404).end(), "refused", "answered 404"],
    ["a server that hangs up", (response) => response.destroy(), "network", "Can't reach"],
    [
      "a download that breaks off",
      (response) => sendHalf(response, () => response.socket.end()),
      "network",
      "broke off",
    ],
    [
      "a model too big for memory",
      (response) => response.setHeader("content-length", 5e9).write(GGUF),
      "too-big",
      "is 5.0 GB",
    ],
  ])("%s", async (_, answer, code, words) => {
    const { url, closed } = await host(answer);
    expect(await downloadFailure(url)).toEqual(modelError(code, words));
    await closed();
  });

  test("an address that is not one", async () => {
    expect(await downloadFailure("tiny.gguf")).toMatchObject({
      name: "TypeError",
      message: expect.stringContaining("https://"),
    });
  });

  test.each([
    ["announced", (response) => sendHalf(response)],
    ["not announced", (response) => response.write(GGUF)],
  ])("a full disk, with the size %s", async (_, answer) => {
    const devTools = await browser.newCDPSession(page);
    const { origin } = new URL(page.url());
    await devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: GGUF.length * 0.75 });
    onTestFinished(() => devTools.send("Storage.overrideQuotaForOrigin", { origin }));
    expect(await downloadFailure((await host(answer)).url)).toEqual(modelError("storage-full", "no room"));
  });

  test.each([
    ["copying", (response) => sendHalf(response)],
    ["checking", (response) => response.setHeader("content-encoding", "gzip").end(gzipSync(GGUF))],
  ])("a cancellation while %s, with the file's true size, compressed or not", async (stage, answer) => {
    const { url, closed } = await host(answer);
    const { failure, last } = await page.evaluate(
      async ([url, stage]) => {
        const controller = new AbortController();
        let last;
        const onProgress = (step) => (last = step).stage === stage && setTimeout(() => controller.abort());
        const failure = await site.failureOf(site.models.download(url, { signal: controller.signal, onProgress }));
        return { failure, last };
      },
      [url, stage],
    );
    expect([failure.name, last.totalBytes]).toEqual(["AbortError", GGUF.length]);
    await closed();
  });

  test("a tab that closes in the middle, though a listing spares it until then", async () => {
    const { url } = await host((response) => sendHalf(response));
    const tab = await openTab();
    await tab.evaluate((url) => new Promise((onProgress) => site.models.download(url, { onProgress })), url);
    expect(await list()).toEqual([]);
    expect(await storedFiles()).not.toEqual([]);
    await tab.close();
    await expect.poll(() => list().then(storedFiles), { timeout: 60_000 }).toEqual([]);
  });

  test("a site that does not serve wllama", async () => {
    await choose("tiny.gguf", GGUF);
    const failure = await page.evaluate(() =>
      site.failureOf(site.modelsWith({ wasmUrl: "/index.html" }).importFile(site.chosenFile())),
    );
    expect(failure).toEqual(modelError("runtime", "check `wasmUrl`"));
  });
});

describe("a download that is cut short", () => {
  const HALF = GGUF.length / 2;
  const unfinished = () => page.evaluate(() => site.models.unfinished());
  afterEach(() => page.evaluate(() => site.models.delete("tiny")));

  /** `lengths` has how much the server sends before it hangs up, for each request in turn. After that it sends all. */
  async function flakyHost(lengths, file = { bytes: GGUF, modified: "Mon, 01 Jan 2024 00:00:00 GMT" }) {
    const ranges = [];
    const { url } = await host((response) => {
      const { range } = response.req.headers;
      ranges.push(range);
      const from = file.ignoresRanges ? 0 : Number(/\d+/.exec(range ?? "0")[0]);
      const rest = file.bytes.subarray(from);
      const length = lengths.shift() ?? rest.length;
      response.writeHead(from > 0 ? 206 : 200, { "content-length": rest.length, "last-modified": file.modified });
      // The browser drops what it has not yet handed over when a connection breaks.
      if (length >= rest.length) response.end(rest);
      else response.write(rest.subarray(0, length), () => setTimeout(() => response.socket.end(), 1000));
    });
    return { url, ranges, file };
  }

  async function expectItInstalls(url) {
    expect(await page.evaluate((url) => site.models.download(url), url)).toEqual(TINY);
    expect(await unfinished()).toEqual([]);
  }

  test("goes on by itself while each try gets further", async () => {
    const { url, ranges } = await flakyHost([1000, 2000]);
    await expectItInstalls(url);
    expect(ranges).toEqual([undefined, "bytes=1000-", "bytes=3000-"]);
  });

  test("is kept across a reload when the connection stays down, and then goes on", async () => {
    const { url, ranges } = await flakyHost([HALF, 0]);
    expect(await downloadFailure(url)).toEqual(modelError("network", "broke off"));
    await page.reload();
    expect(await list()).toEqual([]);
    expect(await unfinished()).toMatchObject([{ id: "tiny", url, bytes: HALF, totalBytes: GGUF.length }]);
    await expectItInstalls(url);
    expect(ranges.at(-1)).toBe(`bytes=${HALF}-`);
  });

  test.each([
    ["the file has changed", { modified: "Tue, 02 Jan 2024 00:00:00 GMT" }],
    ["the server ignores ranges", { ignoresRanges: true }],
  ])("starts again if %s", async (_, change) => {
    const { url, ranges, file } = await flakyHost([HALF, 0]);
    await downloadFailure(url);
    Object.assign(file, change);
    await expectItInstalls(url);
    expect(ranges.slice(-2)).toEqual([`bytes=${HALF}-`, undefined]);
  });

  test("keeps each whole part when its tab closes, and can be discarded", async () => {
    const bytes = Buffer.concat([GGUF], 40 << 20);
    const { url } = await host((response) =>
      response.writeHead(200, { "content-length": 2 * bytes.length, "last-modified": "then" }).write(bytes),
    );
    const tab = await openTab();
    const untilItHas = ([url, count]) =>
      new Promise((resolve) => site.models.download(url, { onProgress: ({ bytes }) => bytes === count && resolve() }));
    await tab.evaluate(untilItHas, [url, bytes.length]);
    expect(await unfinished()).toEqual([]);
    await tab.close();
    await expect.poll(async () => (await unfinished())[0]?.bytes, { timeout: 60_000 }).toBeGreaterThanOrEqual(32 << 20);
    await expect
      .poll(() => page.evaluate(() => site.models.delete("tiny").then(site.storedFiles, () => 0)))
      .toEqual([]);
  });
});

describe("a downloaded model, after a restart with its server gone", () => {
  let progress;

  beforeAll(async () => {
    let stop;
    const { url } = await host(
      (response) => response.end(GGUF),
      (given) => (stop = given),
    );
    progress = await page.evaluate(async (url) => {
      const seen = [];
      await site.models.download(`${url}?download=true`, { onProgress: (step) => seen.push(step) });
      return seen;
    }, url);
    await stop();
    await browser.close();
    await launch();
    await page.evaluate(async () => void (site.model = await site.models.load("tiny")));
  });

  const ask = (request) => page.evaluate((request) => site.ask(site.model, request), request);
  const askFailure = (request) => page.evaluate((request) => site.failureOf(site.ask(site.model, request)), request);
  const expectItStillAnswers = async () => expect((await ask({ grammar: 'root ::= "ok"' })).text).toBe("ok");

  async function tabWith(prepare) {
    const tab = await openTab(prepare);
    onTestFinished(() => tab.close());
    return tab;
  }

  const withHeaders = (headers) => (tab) =>
    tab.route(server.resolvedUrls.local[0], async (route) =>
      route.fulfill({ response: await route.fetch(), headers: { "content-type": "text/html", ...headers } }),
    );

  const useOnce = (tab, options) =>
    tab.evaluate(async (options) => {
      const model = await site.modelsWith(options).load("tiny");
      const { text } = await site.ask(model, { grammar: 'root ::= "ok"' }).finally(model.dispose);
      return { text, threads: model.threads, contextSize: model.contextSize };
    }, options);

  test("reported its progress, and is still installed", async () => {
    const whole = { bytes: GGUF.length, totalBytes: GGUF.length };
    expect(progress.slice(-2)).toEqual([
      { stage: "copying", ...whole },
      { stage: "checking", ...whole },
    ]);
    expect(await list()).toEqual([TINY]);
  });

  test("streams a reply under a grammar, and counts its tokens", async () => {
    const { pieces, reply } = await page.evaluate(async () => {
      const pieces = [];
      const request = { grammar: 'root ::= "é" [0-9]{5}', onText: (text) => pieces.push(text) };
      return { pieces, reply: await site.ask(site.model, request) };
    });
    expect(reply).toMatchObject({ text: expect.stringMatching(/^é\d{5}$/), truncated: false });
    expect(pieces).toEqual([...reply.text]);
    // Seven bytes and the end mark.
    expect(reply.usage.completionTokens).toBe(8);
    expect(reply.usage.promptTokens).toBeGreaterThan("Hello".length);
  });

  test("follows a JSON schema", async () => {
    const properties = { content: { enum: ["yes", "no"] } };
    const jsonSchema = { type: "object", properties, required: ["content"], additionalProperties: false };
    expect(JSON.parse((await ask({ jsonSchema, maxTokens: 200 })).text)).toEqual({
      content: expect.stringMatching(/^(yes|no)$/),
    });
  });

  test("repeats itself for the same seed only", async () => {
    const draw = async (seed) => (await ask({ grammar: "root ::= [a-z]{20}", seed })).text;
    expect(await draw(1)).toBe(await draw(1));
    expect(await draw(1)).not.toBe(await draw(2));
  });

  test("marks a reply that reached the limit", async () => {
    expect(await ask({ ...ENDLESS, maxTokens: 3 })).toMatchObject({ text: "aaa", truncated: true });
  });

  test.each([
    ["a bad grammar", { grammar: "root ::= (" }, "grammar"],
    ["a prompt that is too long", { messages: [{ role: "user", content: "a".repeat(9000) }] }, "context"],
  ])("refuses %s, and carries on", async (_, request, words) => {
    expect(await askFailure(request)).toEqual(modelError("refused", words));
    await expectItStillAnswers();
  });

  test("stops for a cancellation or an error in `onText`, and carries on", async () => {
    const failures = await page.evaluate(async (endless) => {
      const controller = new AbortController();
      const cancelled = site.ask(site.model, {
        ...endless,
        signal: controller.signal,
        onText: () => controller.abort(),
      });
      const broken = site.ask(site.model, { ...endless, onText: () => JSON.parse("{") });
      return Promise.all([cancelled, broken].map(site.failureOf));
    }, ENDLESS);
    expect(failures).toMatchObject([{ name: "AbortError" }, { name: "SyntaxError" }]);
    await expectItStillAnswers();
  });

  test("is shared by those who load it, and outlives all but the last", async () => {
    const texts = await page.evaluate(async () => {
      site.second = await site.models.load("tiny");
      const one = site.ask(site.model, { grammar: 'root ::= "one"' });
      const two = site.ask(site.second, { grammar: 'root ::= "two"' });
      return [(await one).text, (await two).text];
    });
    expect(texts).toEqual(["one", "two"]);
    expect(page.workers()).toHaveLength(1);

    const failure = await page.evaluate(async () => {
      await site.second.dispose();
      await site.second.dispose();
      return site.failureOf(site.ask(site.second));
    });
    expect(failure).toEqual(modelError("runtime", "disposed"));
    await expectItStillAnswers();
  });

  test("a cancelled load stops its worker, and the next load works", async () => {
    const tab = await tabWith();
    const started = tab.waitForEvent("worker");
    // The first request gets no answer, so that load can only end by being cancelled.
    let requests = 0;
    await tab.route("**/*.wasm", (route) => (++requests === 1 ? undefined : route.continue()));
    await tab.evaluate(() => {
      site.controller = new AbortController();
      site.loading = site.failureOf(site.models.load("tiny", { signal: site.controller.signal }));
    });
    const closed = (await started).waitForEvent("close");
    await expect.poll(() => requests, { timeout: 60_000 }).toBe(1);
    expect(await tab.evaluate(() => (site.controller.abort(), site.loading))).toMatchObject({ name: "AbortError" });
    await closed;
    expect(await tab.evaluate(async () => (await site.models.load("tiny")).contextSize)).toBe(8192);
  });

  test("says so when its context does not fit in memory, and stays installed", async () => {
    const failure = await page.evaluate(() => site.failureOf(site.modelsWith({ contextSize: 2 ** 23 }).load("tiny")));
    expect(failure).toEqual(modelError("too-big", "not enough memory"));
    expect(await list()).toEqual([TINY]);
  });

  test("uses threads on an isolated page, and no more context than it was trained on", async () => {
    expect(await useOnce(page, { threads: 2, contextSize: 10_000 })).toEqual({
      text: "ok",
      threads: 2,
      contextSize: 8192,
    });
  });

  test("fails, and does not hang, where the page forbids its worker", async () => {
    const tab = await tabWith(withHeaders({ "content-security-policy": "worker-src 'self'" }));
    const failure = await tab.evaluate(() => site.failureOf(site.models.load("tiny")));
    expect(failure).toEqual(modelError("runtime", "worker-src blob:"));
  });

  test("runs with neither isolation nor JSPI: on one thread, and the site's own compatibility build", async () => {
    const tab = await tabWith(async (tab) => {
      await withHeaders({})(tab);
      await tab.addInitScript(() => delete WebAssembly.Suspending);
    });
    const fetched = tab.waitForRequest(/wllama-[^/]*\.js$/);
    expect(await useOnce(tab, { threads: 2, contextSize: 512 })).toEqual({ text: "ok", threads: 1, contextSize: 512 });
    await fetched;
  });
});
