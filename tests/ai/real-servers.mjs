// Mocks of OpenAI and Ollama that refuse, or ignore, what those servers' references say that they do.
import { text as readText } from "node:stream/consumers";

import { serve } from "./serve.mjs";

export const json =
  (body, status = 200, headers = {}) =>
  (response) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));

export const event = (data) => `data: ${JSON.stringify(data)}\n\n`;
export const piece = (content) => event({ choices: [{ delta: { content }, finish_reason: null }] });
export const ending = (reason) => event({ choices: [{ delta: {}, finish_reason: reason }] });

export const beginStream = (response) => response.writeHead(200, { "content-type": "text/event-stream" });
export const stream =
  (...events) =>
  (response) =>
    beginStream(response).end(events.join(""));

/** A route gets the response and the request's body. */
export async function mock(routes) {
  const requests = [];
  const server = await serve(async (request, response) => {
    const text = await readText(request);
    const body = text && JSON.parse(text);
    requests.push({ url: request.url, headers: request.headers, body });
    const route = routes[request.url.split("?")[0]] ?? json({ error: "no such route" }, 404);
    route(response, body);
  });
  return { ...server, requests };
}

export const SAYS_RIGHT = stream(piece("right"), ending("stop"));

const OPENAI_PARAMETERS = `model messages max_tokens max_completion_tokens temperature top_p seed response_format stream
  stream_options reasoning_effort`.split(/\s+/);

function openAiComplaint(body, reasons) {
  const unknown = Object.keys(body).find((name) => !OPENAI_PARAMETERS.includes(name));
  if (unknown) return `Unrecognized request argument supplied: ${unknown}`;
  if (!reasons) return "reasoning_effort" in body && "Unrecognized request argument supplied: reasoning_effort";
  if ("max_tokens" in body) return "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
  if ((body.temperature ?? 1) !== 1) return "Unsupported value: 'temperature' supports only the default (1).";
  if (body.reasoning_effort === "none") return "Unsupported value: 'reasoning_effort' does not support 'none'.";
  return "top_p" in body && "Unsupported parameter: 'top_p' is not supported with this model.";
}

export const openAi = (id, { reasons = false, owner = "system" } = {}) => ({
  "/v1/models": json({ data: ["text-embedding-3-small", id].map((each) => ({ id: each, owned_by: owner })) }),
  "/v1/chat/completions"(response, body) {
    const message = openAiComplaint(body, reasons);
    (message ? json({ error: { message } }, 400) : SAYS_RIGHT)(response);
  },
});

const OLLAMA_MODELS = {
  "all-mini:latest": { size: 5e7, capabilities: ["embedding"] },
  "big:cloud": { size: 384, capabilities: ["completion"], remote_host: "https://example.test" },
  "nomic-embed-text:latest": { size: 3e8, capabilities: ["embedding"] },
  "qwen3:latest": { size: 1e9, capabilities: ["completion"], parameters: "num_ctx    16384", count: "1.7B" },
};

export const ollama = (chat = SAYS_RIGHT) => ({
  "/v1/models": json({ data: Object.keys(OLLAMA_MODELS).map((id) => ({ id, owned_by: "library" })) }),
  "/api/tags": json({
    models: Object.entries(OLLAMA_MODELS).map(([model, { size, remote_host, count }]) => ({
      model,
      size,
      remote_host,
      details: { parameter_size: count },
    })),
  }),
  "/api/show": (response, { model }) => json(OLLAMA_MODELS[model])(response),
  "/v1/chat/completions"(response, body) {
    const canChat = OLLAMA_MODELS[body.model].capabilities.includes("completion");
    (canChat ? chat : json({ error: { message: `"${body.model}" does not support chat` } }, 400))(response);
  },
});
