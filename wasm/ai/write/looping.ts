// Stops a model that has begun to repeat itself. A small one never recovers, and would go on to `maxTokens`.
import type { GenerateRequest, Generation, Model } from "../models/types.js";

/** A reply loops once this much of its end is one short piece, over and over. */
const WINDOW = 600;
const LONGEST_PIECE = 75;

function isLooping(text: string): boolean {
  const end = text.slice(-WINDOW);
  if (end.length < WINDOW) return false;
  for (let period = 1; period <= LONGEST_PIECE; period++) {
    if (end.startsWith(end.slice(period))) return true;
  }
  return false;
}

/** A reply that is stopped counts as truncated, and its usage is unknown. */
export async function generateUnlessLooping(model: Model, request: GenerateRequest): Promise<Generation> {
  const looping = new AbortController();
  let text = "";
  function onText(piece: string): void {
    request.onText?.(piece);
    if (isLooping((text += piece))) looping.abort();
  }
  try {
    return await model.generate({ ...request, onText, signal: AbortSignal.any([request.signal, looping.signal]) });
  } catch (thrown) {
    request.signal.throwIfAborted();
    if (!looping.signal.aborted) throw thrown;
    return { text, truncated: true, usage: { promptTokens: 0, completionTokens: 0 } };
  }
}
