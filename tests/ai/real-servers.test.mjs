// What each kind of server is sent, and what happens when one is busy, slow or down.
import { endpointModels } from "myxo-wasm/ai";
import { describe, expect, onTestFinished, test, vi } from "vitest";

import { REPAIR, run } from "../lc/scripted.mjs";
import { json, mock, ollama, openAi, SAYS_RIGHT } from "./real-servers.mjs";

async function chatWith(routes, id) {
  const { url, requests } = await mock(routes);
  const model = await endpointModels({ url }).load(id, {});
  const messages = [{ role: "user", content: "Hello" }];
  return {
    model,
    generate: (signal = new AbortController().signal) =>
      model.generate({ messages, maxTokens: 50, temperature: 0.2, signal }),
    bodies: () => requests.filter(({ url }) => url.endsWith("completions")).map(({ body }) => body),
  };
}

const inTurn =
  (...answers) =>
  (response) =>
    (answers.length > 1 ? answers.shift() : answers[0])(response);
const busy = (headers, status = 429, code = "rate_limit_exceeded") =>
  json({ error: { message: "Busy", code } }, status, headers);

const CHOOSING = REPAIR.replace('await model("tiny")', "await models.load(models.select(await models.list()))");

describe("OpenAI", () => {
  test.each([
    ["gpt-4o-mini", false],
    ["o4-mini", true],
    ["gpt-5-nano", true],
  ])("takes the first request for %s", async (id, reasons) => {
    const { generate, bodies } = await chatWith(openAi(id, { reasons }), id);
    expect((await generate()).text).toBe("right");
    expect(bodies()).toMatchObject([{ max_completion_tokens: 50 }]);
  });

  test("teaches what a model under another name takes, once", async () => {
    const { generate, bodies } = await chatWith(openAi("ours", { reasons: true, owner: "us" }), "ours");
    await generate();
    const count = bodies().length;
    expect((await generate()).text).toBe("right");
    expect(bodies().slice(count)).toMatchObject([{ max_completion_tokens: 50 }]);
  });

  test("lists only what can chat", async () => {
    expect(await endpointModels(await mock(openAi("o3"))).list()).toMatchObject([{ id: "o3" }]);
  });
});

describe("Ollama", () => {
  test("gives kinds, sizes and the context's size, and is sent `max_tokens`", async () => {
    expect(await endpointModels(await mock(ollama())).list()).toMatchObject([
      { id: "big:cloud", sizeBytes: 0 },
      { id: "qwen3:latest", sizeBytes: 1e9 },
    ]);
    const { model, generate, bodies } = await chatWith(ollama(), "qwen3:latest");
    expect(model).toMatchObject({ contextSize: 16384, isSmall: true });
    await generate();
    expect(bodies()[0].max_tokens).toBe(50);
    expect(bodies()[0]).not.toHaveProperty("top_k");
  });

  test("has a flow choose its local chat model", async () => {
    const { outcome, reason, events } = await run(CHOOSING, { models: endpointModels(await mock(ollama())) });
    expect({ outcome, reason }).toEqual({ outcome: "Accepted" });
    expect(events.find(({ type }) => type === "loaded").model.id).toBe("qwen3:latest");
  });

  test("may be silent for longer than Node's `fetch` would wait", async () => {
    const { generate } = await chatWith(ollama(), "qwen3:latest");
    const key = Symbol.for(`undici.globalDispatcher.${parseInt(process.versions.undici) >= 8 ? 2 : 1}`);
    const dispatch = vi.spyOn(globalThis[key], "dispatch");
    onTestFinished(() => dispatch.mockRestore());
    await generate();
    expect(dispatch.mock.calls[0][0]).toMatchObject({ headersTimeout: 3_600_000, bodyTimeout: 3_600_000 });
  });
});

describe("a server that is busy", () => {
  const chatThat = (...answers) => chatWith(ollama(inTurn(...answers)), "qwen3:latest");

  test.each([
    [{ "retry-after": "0" }, 429],
    [{ "retry-after-ms": "5", "retry-after": "900" }, 429],
    [{ "retry-after": new Date(0).toUTCString() }, 503],
    [{}, 500],
  ])("with %j and %i is asked again", async (headers, status) => {
    const { generate } = await chatThat(busy(headers, status), SAYS_RIGHT);
    expect((await generate()).text).toBe("right");
  });

  test.each([
    ["for ever", busy({ "retry-after": "0" }), "asked 7 times", 7],
    ["for an hour", busy({ "retry-after": "3600" }), "try again in 3600 s", 1],
    ["for want of credit", busy({}, 429, "insufficient_quota"), "429: Busy", 1],
  ])("%s is given up", async (_, answer, words, count) => {
    const { generate, bodies } = await chatThat(answer);
    await expect(generate()).rejects.toMatchObject({ code: "refused", message: expect.stringContaining(words) });
    expect(bodies()).toHaveLength(count);
  });

  test("is waited for, until the caller cancels", async () => {
    const { generate, bodies } = await chatThat(busy({ "retry-after": "100" }));
    await expect(generate(AbortSignal.timeout(1000))).rejects.toMatchObject({ name: "TimeoutError" });
    expect(bodies()).toHaveLength(1);
  });

  test("costs a flow no iteration", async () => {
    const models = endpointModels(await mock(ollama(inTurn(busy({ "retry-after": "0" }), SAYS_RIGHT))));
    expect((await run(CHOOSING, { models, limit: "iterations 1, time 1m" })).outcome).toBe("Accepted");
  });
});

test("a connection that closes before any answer is tried again", async () => {
  const { generate } = await chatWith(ollama(inTurn((response) => response.destroy(), SAYS_RIGHT)), "qwen3:latest");
  expect((await generate()).text).toBe("right");
});

test.each([
  ["goes down", (response) => response.destroy(), "Can't reach"],
  ["refuses the key", json({ error: "No" }, 401), "check the API key"],
])("a flow whose server %s is Blocked, with that reason", async (_, answer, words) => {
  const { outcome, reason, events } = await run(CHOOSING, { models: endpointModels(await mock(ollama(answer))) });
  expect({ outcome, reason }).toEqual({ outcome: "Blocked", reason: expect.stringContaining(words) });
  expect(events.filter(({ type }) => type === "evaluated")).toEqual([]);
});

test("a list of models that never comes is given up", async () => {
  const { url, requests } = await mock({ "/v1/models": () => {} });
  // A fake clock would also fire the timers that `fetch` keeps for earlier tests' connections.
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  const refused = expect(endpointModels({ url }).list()).rejects.toThrow("did not answer within 10 s");
  await vi.waitFor(() => expect(requests).toHaveLength(1));
  const [giveUp] = timers.mock.calls.find(([, ms]) => ms === 10_000);
  giveUp();
  await refused;
});
