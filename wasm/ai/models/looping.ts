// Stops a model that has begun to repeat itself. A small one never recovers, and would go on to `maxTokens`.
import type { GenerateRequest, Generation, Model } from "./types.js";

const SCRIPT_WINDOW = 600;
const LONGEST_PIECE = 75;
/** Far more than a file of a hundred lines spends on saying one thing over and over. */
const FILE_WINDOW = 600;
const FEWEST_REPEATS = 4;

/** Whether the last `SCRIPT_WINDOW` characters are one short piece, over and over. A script is short, so this acts early. */
export function scriptLoops(tokens: readonly string[]): boolean {
  const end = tokens.slice(-SCRIPT_WINDOW).join("").slice(-SCRIPT_WINDOW);
  if (end.length < SCRIPT_WINDOW) return false;
  for (let period = 1; period <= LONGEST_PIECE; period++) {
    if (end.startsWith(end.slice(period))) return true;
  }
  return false;
}

/** Whether the last `FILE_WINDOW` tokens are one passage, over and over. A file may hold a table, so this waits longer. */
export function fileLoops(tokens: readonly string[]): boolean {
  if (tokens.length < FILE_WINDOW) return false;
  const end = tokens.slice(-FILE_WINDOW).join("");
  const allButOneRepeat = end.slice(0, end.length - Math.floor(end.length / FEWEST_REPEATS));
  return end.includes(allButOneRepeat, 1);
}

/** A reply that is stopped counts as truncated, and has no `usage`. */
export async function generateUnlessLooping(
  model: Model,
  request: GenerateRequest,
  loops: (tokens: readonly string[]) => boolean,
): Promise<Omit<Generation, "usage"> & Partial<Generation>> {
  const looped = new AbortController();
  const tokens: string[] = [];
  function onText(token: string): void {
    request.onText?.(token);
    tokens.push(token);
    if (loops(tokens)) looped.abort();
  }
  try {
    return await model.generate({ ...request, onText, signal: AbortSignal.any([request.signal, looped.signal]) });
  } catch (thrown) {
    request.signal.throwIfAborted();
    if (!looped.signal.aborted) throw thrown;
    return { text: tokens.join(""), truncated: true };
  }
}
