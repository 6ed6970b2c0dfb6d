// Stands in for the model server that the manual's examples name, so that no example reaches a real one.
import { expect } from "vitest";
import { serve } from "../ai/serve.mjs";

const MODEL_SERVER = "http://localhost:8080";

/** What the model says to an example that has this text. */
const REPLIES = [
  ["Is 7 prime?", "yes"],
  ["myxo eval", "emit 1"],
  ["Refund a tenth", 'needs refund\nrefund(order["total"] / 10 * order["days_late"])'],
  ["Clamp", "function clamp(value, low, high) { return Math.min(Math.max(value, low), high); }"],
];

function answer(reply, { url }, response) {
  if (url === "/v1/models")
    return response.end(JSON.stringify({ data: [{ id: "qwen2.5-coder", owned_by: "llamacpp" }] }));
  if (url === "/props") return response.end(JSON.stringify({ default_generation_settings: { n_ctx: 8192 } }));
  if (url !== "/v1/chat/completions" || reply === undefined) return response.writeHead(404).end();
  const choices = [{ delta: { content: reply }, finish_reason: "stop" }];
  response.writeHead(200, { "content-type": "text/event-stream" }).end(`data: ${JSON.stringify({ choices })}\n\n`);
}

/** The code of an example, with the address of a server that lasts as long as the test. */
export async function withScriptedServer(source) {
  expect(source.replaceAll(MODEL_SERVER, ""), `an example may name only ${MODEL_SERVER}`).not.toMatch(/https?:\/\//);
  const reply = REPLIES.find(([cue]) => source.includes(cue))?.[1];
  const { url } = await serve((request, response) => answer(reply, request, response));
  return source.replaceAll(MODEL_SERVER, url);
}
