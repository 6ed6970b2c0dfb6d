// An OpenAI-style server on loopback, whose model says what a test tells it to.
import { text as readText } from "node:stream/consumers";
import { serve } from "../ai/serve.mjs";

const CORS = { "access-control-allow-origin": "*", "access-control-allow-headers": "authorization, content-type" };
const event = (delta, reason) => `data: ${JSON.stringify({ choices: [{ delta, finish_reason: reason }] })}\n\n`;

/**
 * Push to `replies` what the model is to say: a text, or a list of pieces, of which a promise is waited for.
 * With no reply left it says nothing and never ends. `routes` answers other paths.
 */
export async function modelServer(site, { key, routes = {}, ids = ["scripted-coder"] } = {}) {
  const replies = [];
  const requests = [];
  const server = await serve(async (request, response) => {
    response.setHeaders(new Headers(CORS));
    if (request.method === "OPTIONS") return response.end();
    requests.push({ path: request.url, body: await readText(request) });
    if (Object.hasOwn(routes, request.url)) return routes[request.url](response);
    if (key && request.headers.authorization !== `Bearer ${key}`) return response.writeHead(401).end("who are you?");
    if (request.url === "/v1/models") return response.end(JSON.stringify({ data: ids.map((id) => ({ id })) }));
    if (request.url !== "/v1/chat/completions") return response.writeHead(404).end();

    response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    if (replies.length === 0) return;
    for (const piece of [replies.shift()].flat()) response.write(event({ content: await piece }, null));
    response.end(event({}, "stop"));
  });
  site.allow(server.url);
  return { ...server, replies, requests };
}

/** Names the server on the Models page. */
export async function connect(site, server) {
  await site.open("models");
  await site.page.getByLabel("Server address").fill(server.url);
  await site.page.getByRole("button", { name: "Connect" }).click();
  await site.page.getByText("scripted-coder").waitFor();
}
