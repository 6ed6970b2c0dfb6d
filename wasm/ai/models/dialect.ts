// The body of a chat request, with only what its kind of server takes.
import { chatParameters, llamaCppParameters } from "./chat.js";
import type { Listing } from "./listing.js";
import type { GenerateRequest } from "./types.js";

/** OpenAI's reasoning models refuse `max_tokens`, and any `temperature` or `top_p`. */
const REASONS = /^(?:ft:)?(?:o\d|gpt-[5-9](?!.*chat))/;

/** A reply is still right without these. */
const OPTIONAL = ["temperature", "top_p", "seed", "reasoning_effort", "stream_options"];

export class Dialect {
  readonly #listing: Listing;
  /** The parameters that this model doesn't take. In place of `max_tokens` goes `max_completion_tokens`. */
  readonly #refused = new Set<string>();

  constructor(listing: Listing) {
    this.#listing = listing;
    if (listing.kind === "openai") this.#refused.add("max_tokens");
    if (REASONS.test(listing.id)) this.#refused.add("max_tokens").add("temperature").add("top_p");
  }

  bodyOf(request: GenerateRequest): object {
    const { id: model, kind } = this.#listing;
    if (kind === "llama-server") return { model, ...llamaCppParameters(request) };
    const all = {
      model,
      ...chatParameters(request),
      reasoning_effort: kind === "ollama" ? "none" : REASONS.test(model) ? "low" : undefined,
      max_completion_tokens: this.#refused.has("max_tokens") ? request.maxTokens : undefined,
    };
    return Object.fromEntries(Object.entries(all).filter(([name]) => !this.#refused.has(name)));
  }

  /** A model's name doesn't always tell what it takes. True if a complaint names a parameter that is now left out. */
  learnFrom(complaint: string): boolean {
    if (this.#listing.kind === "llama-server") return false;
    const names = [...OPTIONAL, ...(complaint.includes("max_completion_tokens") ? ["max_tokens"] : [])];
    const named = names.filter((name) => !this.#refused.has(name) && new RegExp(`\\b${name}\\b`).test(complaint));
    for (const name of named) this.#refused.add(name);
    return named.length > 0;
  }
}
