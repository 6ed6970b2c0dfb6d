// The chat completion format that llama-server, Ollama and wllama share: what is asked, and how a reply adds up.
import type { GenerateRequest, Generation } from "./types.js";
import { ModelError } from "./errors.js";

/** The provider that a flow names to get a GGUF model, wherever it runs. */
export const PROVIDER_ID = "llamacpp";

/** Far longer than any real token. It only stops a server that ignores `max_tokens` from filling memory. */
const MAX_TOKEN_LENGTH = 256;

/** Up to here a model is small. A file of that many parameters has about 2 GB at four bits each. */
export const MOST_SMALL_PARAMETERS = 3e9;
export const MOST_SMALL_BYTES = 2e9;

/** A piece of a streamed reply. A server wrote it, so no part can be relied on. */
export interface ChatChunk {
  choices?: ({ delta?: { content?: unknown } | null; finish_reason?: unknown } | null)[] | null;
  usage?: { prompt_tokens?: unknown; completion_tokens?: unknown } | null;
  prompt_progress?: { total?: unknown; cache?: unknown; processed?: unknown; time_ms?: unknown } | null;
}

export function chatParameters(request: GenerateRequest) {
  const { messages, grammar, jsonSchema, maxTokens, temperature, repeatPenalty = 1.05, seed } = request;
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
    top_k: 40,
    min_p: 0.05,
    repeat_penalty: repeatPenalty,
    chat_template_kwargs: { enable_thinking: false },
    grammar,
    response_format: jsonSchema && { type: "json_schema" as const, json_schema: { name: "reply", schema: jsonSchema } },
    stream: true as const,
    stream_options: { include_usage: true },
  };
}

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
    const piece = choice?.delta?.content;
    if (typeof piece === "string" && piece !== "") this.#append(piece);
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
    return { text: this.#text, truncated: this.#finishReason !== "stop", usage: this.#usage };
  }

  #append(piece: string): void {
    const { maxTokens, onText } = this.#request;
    if (this.#text.length + piece.length > maxTokens * MAX_TOKEN_LENGTH) {
      throw new ModelError("bad-reply", `The reply ran far past its limit of ${maxTokens} tokens.`);
    }
    this.#text += piece;
    onText?.(piece);
  }
}
