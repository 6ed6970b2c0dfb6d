// The chat completion format that llama-server, Ollama and wllama share: what is asked, and how a reply adds up.
import type { GenerateRequest, Generation } from "./types.js";
import { excerpt } from "../../base/excerpt.js";
import { isRecord } from "../../base/validate.js";
import { ModelError } from "./errors.js";

/** The provider that a flow names to get a GGUF model, wherever it runs. */
export const PROVIDER_ID = "llamacpp";

/** Far longer than any real token. It only stops a server that ignores `max_tokens` from filling memory. */
const MAX_TOKEN_LENGTH = 256;

/** Up to here a model is small. A file of that many parameters has about 2 GB at four bits each. */
export const MOST_SMALL_PARAMETERS = 3e9;
export const MOST_SMALL_BYTES = 2e9;

interface Delta {
  content?: unknown;
  /** llama-server's name for it, and Ollama's. */
  reasoning_content?: unknown;
  reasoning?: unknown;
}

/** A piece of a streamed reply. A server wrote it, so no part can be relied on. */
export interface ChatChunk {
  choices?: ({ delta?: Delta | null; finish_reason?: unknown } | null)[] | null;
  usage?: {
    prompt_tokens?: unknown;
    completion_tokens?: unknown;
    completion_tokens_details?: { reasoning_tokens?: unknown } | null;
  } | null;
  prompt_progress?: { total?: unknown; cache?: unknown; processed?: unknown; time_ms?: unknown } | null;
}

/** Only what OpenAI's reference has. */
export function chatParameters({ messages, grammar, jsonSchema, maxTokens, temperature, seed }: GenerateRequest) {
  if (grammar !== undefined && jsonSchema !== undefined) {
    // llama.cpp would drop the grammar without a word.
    throw new TypeError("Give `grammar` or `jsonSchema`, not both.");
  }
  requirePositiveInteger("maxTokens", maxTokens);
  return {
    messages,
    max_tokens: maxTokens,
    temperature,
    seed,
    top_p: 0.9,
    response_format: jsonSchema && { type: "json_schema" as const, json_schema: { name: "reply", schema: jsonSchema } },
    stream: true as const,
    stream_options: { include_usage: true },
  };
}

/** For llama-server and wllama. Progress events also keep a connection alive through a long prompt. */
export const llamaCppParameters = (request: GenerateRequest) => ({
  ...chatParameters(request),
  top_k: 40,
  min_p: 0.05,
  repeat_penalty: request.repeatPenalty ?? 1.05,
  chat_template_kwargs: { enable_thinking: false },
  grammar: request.grammar,
  return_progress: true,
});

export function requirePositiveInteger(name: string, value: number | undefined): void {
  if (value === undefined || (Number.isSafeInteger(value) && value > 0)) return;
  throw new TypeError(`\`${name}\` must be a whole number above 0, but it is ${value}.`);
}

/** A count that a server reported, or 0 if it is not one. */
export const countOrZero = (value: unknown): number =>
  typeof value === "number" && Number.isSafeInteger(value) && value > 0 ? value : 0;

/** Collects the chunks of one reply. */
export class Reply {
  readonly #request: GenerateRequest;
  #text = "";
  #reasoned = false;
  #finishReason: string | undefined;
  #usage = { promptTokens: 0, completionTokens: 0 };

  constructor(request: GenerateRequest) {
    this.#request = request;
  }

  add({ choices, usage, prompt_progress: progress }: ChatChunk): void {
    this.#request.signal.throwIfAborted();
    if (progress) {
      const [total, cached, read, ms] = [progress.total, progress.cache, progress.processed, progress.time_ms].map(
        countOrZero,
      );
      this.#request.onReading?.({ total, cached, read, ms });
    }
    const choice = choices?.[0];
    const { content, reasoning_content: thought, reasoning } = choice?.delta ?? {};
    for (const part of [content ?? []].flat()) this.#addPart(part);
    if (thought || reasoning || countOrZero(usage?.completion_tokens_details?.reasoning_tokens)) this.#reasoned = true;
    if (typeof choice?.finish_reason === "string") this.#finishReason = choice.finish_reason;
    if (usage) {
      this.#usage = {
        promptTokens: countOrZero(usage.prompt_tokens),
        completionTokens: countOrZero(usage.completion_tokens),
      };
    }
  }

  finish(): Generation {
    // Half a file must never pass for a whole one.
    if (this.#finishReason === undefined) {
      throw new ModelError("bad-reply", "The reply broke off before the model had finished.");
    }
    const truncated = this.#finishReason !== "stop";
    return { text: this.#text, truncated, usage: this.#usage, ...(this.#reasoned && { reasoned: true }) };
  }

  /** `content` is a string, or a list of typed parts. Dropping an unknown one would leave a hole in the script. */
  #addPart(part: unknown): void {
    const { type, text } = isRecord(part) ? part : { type: "text", text: part };
    if (type === "thinking" || type === "reasoning") this.#reasoned = true;
    else if (typeof text === "string") this.#append(text);
    else throw new ModelError("bad-reply", `The reply has a part that is not text: ${excerpt(JSON.stringify(part))}`);
  }

  #append(piece: string): void {
    if (piece === "") return;
    const { maxTokens, onText } = this.#request;
    if (this.#text.length + piece.length > maxTokens * MAX_TOKEN_LENGTH) {
      throw new ModelError("bad-reply", `The reply ran far past its limit of ${maxTokens} tokens.`);
    }
    this.#text += piece;
    onText?.(piece);
  }
}
