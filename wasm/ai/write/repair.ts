// What to ask a model next, given its attempts so far. The eval's Python control asks in the same way.
import type { GenerateRequest, Message } from "../models/types.js";
import { codeBlock } from "../models/markdown.js";
import { defused } from "../../editor/shapes.js";
import type { Attempt } from "./types.js";

/** The least for a fresh start, which would otherwise give the first script again. */
const FRESH_TEMPERATURE = 0.7;

export type Tried = Pick<Attempt, "source" | "problem">;

export interface Asking {
  request: string;
  temperature: number;
  /** What its code blocks are marked with. */
  language: string;
}

/**
 * Only the latest attempt is shown, so the prompt doesn't grow. A reply that ran away is not shown at all. Nor is any,
 * once the model has answered an error with the same script: a small one copies whatever it is shown.
 */
export function nextTurn(
  { request, temperature, language }: Asking,
  attempts: readonly Tried[],
): Pick<GenerateRequest, "messages" | "temperature" | "repeatPenalty"> {
  // Code has to repeat its names, so there is no penalty for that.
  const ask = (content: string, ...more: Message[]) => ({
    messages: [{ role: "user" as const, content }, ...more],
    temperature,
    repeatPenalty: 1,
  });
  const afresh = (content: string) => ({ ...ask(content), temperature: Math.max(temperature, FRESH_TEMPERATURE) });

  const latest = attempts.at(-1);
  if (!latest?.problem) return ask(request);
  const { kind, message } = latest.problem;
  if (kind === "truncated" || kind === "empty") return afresh(`${request}\n\n${message}`);
  const hasCopied = attempts.some(({ source }, index) => source === attempts[index - 1]?.source);
  if (hasCopied || kind === "dry-run") return afresh(request);
  return ask(
    request,
    { role: "assistant", content: codeBlock(latest.source, language) },
    { role: "user", content: `That script is wrong:\n${defused(message)}\n\nWrite the whole script again, corrected.` },
  );
}
