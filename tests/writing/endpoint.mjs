// A server that passes for llama-server, and gives scripted replies.
import { json } from "node:stream/consumers";

import { serve } from "../ai/serve.mjs";

export const block = (source) => `\`\`\`myxo\n${source}\n\`\`\``;

/**
 * A reply is its text; undefined, to break off; or a function that may send pieces first. The last one repeats.
 * `requests` has each completion's body.
 */
export async function endpointThatSays(...replies) {
  const requests = [];
  const { url } = await serve(async (request, response) => {
    response.setHeader("access-control-allow-origin", "*").setHeader("access-control-allow-headers", "*");
    if (request.method !== "POST")
      return response.end(JSON.stringify({ data: [{ id: "coder", owned_by: "llamacpp" }] }));
    const reply = replies[Math.min(requests.push(await json(request)), replies.length) - 1];
    const send = (choice) => response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    const content = typeof reply === "function" ? await reply((content) => send({ delta: { content } })) : reply;
    if (content === undefined) return response.end();
    send({ delta: { content }, finish_reason: "stop" });
    return response.end("data: [DONE]\n\n");
  });
  return { url, requests };
}
