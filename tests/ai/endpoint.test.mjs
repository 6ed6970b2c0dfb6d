// `endpointModels`, against a mock of llama-server and of Ollama.
import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";

import { endpointModels, ModelError } from "myxo-wasm/ai";
import { describe, expect, test } from "vitest";

import { beginStream, ending, event, json, mock, piece, stream } from "./real-servers.mjs";

const ID = "/my models/café.gguf";
const LLAMA_SERVER = {
  "/v1/models": json({ data: [{ id: ID, owned_by: "llamacpp", meta: { size: 1234 } }] }),
  "/props": json({ default_generation_settings: { n_ctx: 16384 } }),
};
const OLLAMA = { "/v1/models": json({ data: [{ id: "coder:7b", owned_by: "library" }] }) };

const USAGE = event({ choices: [], usage: { prompt_tokens: 11, completion_tokens: 2 } });
const DONE = "data: [DONE]\n\n";

/** A loaded model whose server gives `answer` to every chat request. */
async function modelThatAnswers(answer, kind = LLAMA_SERVER) {
  const { url, requests } = await mock({ ...kind, "/v1/chat/completions": answer });
  const models = endpointModels({ url });
  const model = await models.load((await models.list())[0].id, {});
  const messages = [{ role: "user", content: "Hello" }];
  const { signal } = new AbortController();
  const generate = (more) => model.generate({ messages, maxTokens: 50, temperature: 0.2, signal, ...more });
  return { model, generate, requests };
}

const modelError = (code, words) => ({ name: "ModelError", code, message: expect.stringContaining(words) });

describe("options", () => {
  test.each([
    ["", "/v1/models"],
    ["/v1", "/v1/models"],
    ["/v1/", "/v1/models"],
    ["/proxy/v2?version=3", "/proxy/v2/models?version=3"],
  ])("a url that ends in %j lists at %s", async (suffix, path) => {
    const { url, requests } = await mock({ [path.split("?")[0]]: json({ data: [] }) });
    await endpointModels({ url: url + suffix }).list();
    expect(requests.map((request) => request.url)).toEqual([path]);
  });

  test("the key and the headers go with every request", async () => {
    const { url, requests } = await mock(LLAMA_SERVER);
    await endpointModels({ url, apiKey: "secret\r\n", headers: { "X-Team": "blue" } }).load(ID, {});
    const sent = { headers: { authorization: "Bearer secret", "x-team": "blue" } };
    expect(requests).toMatchObject([sent, sent]);
  });

  test.each([
    [{ url: "localhost:8080" }, "`url` must be an http"],
    [{ url: "" }, "`url` must be an http"],
    [{ url: "http://me:secret@localhost" }, "Use `apiKey`"],
    [{ apiKey: "secret\r\nX-Admin: 1" }, "no line breaks"],
    [{ contextSize: 0 }, "`contextSize` must be"],
  ])("%j is refused, and no secret is quoted", (options, words) => {
    const create = () => endpointModels({ url: "http://localhost", ...options });
    expect(create).toThrow(TypeError);
    expect(create).toThrow(words);
    expect(create).not.toThrow("secret");
  });
});

describe("list and load", () => {
  test("llama-server gives a size and its context size, and takes grammars", async () => {
    const models = endpointModels(await mock(LLAMA_SERVER));
    expect(await models.list()).toEqual([{ id: ID, displayName: "café", providerId: "llamacpp", sizeBytes: 1234 }]);
    expect(await models.load(ID, {})).toMatchObject({ contextSize: 16384, supportsGrammar: true });
  });

  test("Ollama gives neither, and takes no grammar", async () => {
    const { model, generate } = await modelThatAnswers(stream(ending("stop")), OLLAMA);
    expect(model).toMatchObject({ contextSize: 4096, supportsGrammar: false });
    await expect(generate({ grammar: 'root ::= "a"' })).rejects.toMatchObject(modelError("unsupported", "grammar"));
  });

  test("an Ollama with no models lists none", async () => {
    expect(await endpointModels(await mock({ "/v1/models": json({ data: null }) })).list()).toEqual([]);
  });

  test("`contextSize` overrides the server's, and a hidden /props leaves the default", async () => {
    const { url } = await mock(LLAMA_SERVER);
    expect((await endpointModels({ url, contextSize: 999 }).load(ID, {})).contextSize).toBe(999);
    const proxy = await mock({ "/v1/models": LLAMA_SERVER["/v1/models"] });
    expect((await endpointModels(proxy).load(ID, {})).contextSize).toBe(4096);
  });

  test("an unknown model is answered with the known ones", async () => {
    const loading = endpointModels(await mock(OLLAMA)).load("other", {});
    await expect(loading).rejects.toMatchObject(modelError("unknown-model", "It has: coder:7b."));
  });

  test.each([
    ["a wrong key", json({ error: { message: "Invalid key" } }, 401), "refused", "(check the API key): Invalid key"],
    ["a web page", (response) => response.end("<html>\n\x1b[2J"), "bad-reply", "server: <html> [2J"],
    ["other JSON", json({ data: [null] }), "bad-reply", "did not answer like"],
    ["a redirect", (response) => response.writeHead(307, { location: "/props" }).end(), "network", "redirect"],
  ])("%s is explained", async (_, answer, code, words) => {
    const { url, requests } = await mock({ "/v1/models": answer });
    await expect(endpointModels({ url }).list()).rejects.toMatchObject(modelError(code, words));
    expect(requests.map((request) => request.url)).toEqual(Array(code === "network" ? 2 : 1).fill("/v1/models"));
  });

  test("a server that hangs up is named", async () => {
    const { url } = await mock({ "/v1/models": (response) => response.destroy() });
    const listing = endpointModels({ url }).list();
    await expect(listing).rejects.toBeInstanceOf(ModelError);
    await expect(listing).rejects.toMatchObject(modelError("network", `Can't reach ${url}/v1`));
  });
});

describe("generate", () => {
  test("streams the text and reports the usage, however the bytes are split", async () => {
    const events = [": ping\n\n", piece(null), piece("né"), piece("e 🙂"), ending("stop"), USAGE, DONE];
    const { generate } = await modelThatAnswers(async (response) => {
      beginStream(response);
      for (const byte of Buffer.from(events.join("").replaceAll("\n", "\r\n"))) {
        response.write(Buffer.of(byte));
        await nextTurn();
      }
      response.end();
    });
    const pieces = [];
    expect(await generate({ onText: (text) => pieces.push(text) })).toEqual({
      text: "née 🙂",
      truncated: false,
      usage: { promptTokens: 11, completionTokens: 2 },
    });
    expect(pieces).toEqual(["né", "e 🙂"]);
  });

  test("sends the sampling settings and the grammar", async () => {
    const { generate, requests } = await modelThatAnswers(stream(ending("stop")));
    await generate({ grammar: 'root ::= "a"', seed: 7 });
    expect(requests.at(-1).body).toEqual({
      model: ID,
      messages: [{ role: "user", content: "Hello" }],
      max_tokens: 50,
      temperature: 0.2,
      seed: 7,
      top_p: 0.9,
      top_k: 40,
      min_p: 0.05,
      repeat_penalty: 1.05,
      chat_template_kwargs: { enable_thinking: false },
      grammar: 'root ::= "a"',
      stream: true,
      stream_options: { include_usage: true },
      return_progress: true,
    });
  });

  test("sends a JSON schema, but never with a grammar", async () => {
    const { generate, requests } = await modelThatAnswers(stream(ending("stop")));
    const jsonSchema = { type: "object" };
    await generate({ jsonSchema });
    expect(requests.at(-1).body.response_format).toMatchObject({
      type: "json_schema",
      json_schema: { schema: jsonSchema },
    });
    await expect(generate({ jsonSchema, grammar: 'root ::= "a"' })).rejects.toThrow(TypeError);
  });

  test("turns thinking off in Ollama's way", async () => {
    const { generate, requests } = await modelThatAnswers(stream(ending("stop")), OLLAMA);
    await generate();
    expect(requests.at(-1).body.reasoning_effort).toBe("none");
  });

  test("joins a `content` that is a list of parts, and sets its thinking aside", async () => {
    const parts = [
      { type: "thinking", thinking: [] },
      { type: "text", text: "a" },
      { type: "text", text: "b" },
    ];
    const { generate } = await modelThatAnswers(stream(piece(parts), piece("c"), ending("stop")));
    expect(await generate()).toMatchObject({ text: "abc", reasoned: true });
  });

  test.each([
    { choices: [{ delta: { reasoning_content: "hm" } }] },
    { choices: [{ delta: { reasoning: "hm" } }] },
    { usage: { completion_tokens_details: { reasoning_tokens: 50 } } },
  ])("notices the reasoning in %j", async (chunk) => {
    const { generate } = await modelThatAnswers(stream(event(chunk), ending("length")));
    expect(await generate()).toMatchObject({ text: "", truncated: true, reasoned: true });
  });

  test("marks a reply that reached the limit", async () => {
    const { generate } = await modelThatAnswers(stream(piece("half"), ending("length"), DONE));
    expect(await generate()).toMatchObject({ text: "half", truncated: true });
  });

  test.each([
    ["a long prompt", json({ error: { message: "exceeds the context" } }, 400), "refused", "400: exceeds the context"],
    ["an error mid-reply", stream(piece("a"), event({ error: "out of memory" })), "refused", "up: out of memory"],
    ["a part that is not text", stream(piece([{ type: "image" }]), ending("stop")), "bad-reply", "not text"],
    ["a reply with no ending", stream(piece("a"), DONE), "bad-reply", "broke off"],
    ["an event that is not JSON", stream("data: {\n\n"), "bad-reply", "did not answer like"],
    ["an answer that is not a stream", json({ choices: [] }), "bad-reply", "did not answer like"],
    ["a reply past its limit", stream(piece("a".repeat(20_000))), "bad-reply", "limit of 50 tokens"],
    ["an endless event", stream(`data: ${"a".repeat(2 << 20)}`), "network", "broke off"],
    [
      "a lost connection",
      (response) => beginStream(response).write(piece("a"), () => response.destroy()),
      "network",
      "broke off",
    ],
  ])("rejects for %s", async (_, answer, code, words) => {
    const { generate } = await modelThatAnswers(answer);
    await expect(generate()).rejects.toMatchObject(modelError(code, words));
  });

  const reason = new Error("enough");
  test.each([
    ["is cancelled", (controller) => controller.abort(reason)],
    [
      "has an `onText` that throws",
      () => {
        throw reason;
      },
    ],
  ])("hangs up when it %s", async (_, interrupt) => {
    let closed;
    const { generate } = await modelThatAnswers((response) => {
      closed = once(response, "close");
      beginStream(response).write(piece("a"));
    });
    const controller = new AbortController();
    await expect(generate({ signal: controller.signal, onText: () => interrupt(controller) })).rejects.toBe(reason);
    await closed;
  });
});
