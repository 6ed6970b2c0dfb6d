// Ends a reply that has fallen into a loop, which a small model would keep up for minutes, until its token limit.
import type { GenerateRequest, Generation, Model } from "../language/types.js";

/** Far more than a file of a hundred lines spends on saying one thing over and over. */
const LOOP_TOKENS = 600;
const FEWEST_REPEATS = 4;

function isLoop(text: string): boolean {
  const allButOneRepeat = text.slice(0, text.length - Math.floor(text.length / FEWEST_REPEATS));
  return text.includes(allButOneRepeat, 1);
}

/** A reply that loops is `truncated`, and has no `usage`. */
export async function generateUnlessLooping(
  model: Model,
  request: GenerateRequest,
): Promise<Omit<Generation, "usage"> & Partial<Generation>> {
  const looped = new AbortController();
  const tokens: string[] = [];
  const onText = (token: string): void => {
    request.onText?.(token);
    if (tokens.push(token) >= LOOP_TOKENS && isLoop(tokens.slice(-LOOP_TOKENS).join(""))) looped.abort();
  };
  try {
    return await model.generate({ ...request, onText, signal: AbortSignal.any([request.signal, looped.signal]) });
  } catch (thrown) {
    if (!looped.signal.aborted) throw thrown;
    return { text: tokens.join(""), truncated: true };
  }
}
