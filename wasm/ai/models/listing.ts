// Finds out what kind of server an endpoint is, and which of its models can chat.
import { isRecord } from "../../base/validate.js";
import { countOrZero } from "./chat.js";
import { ModelError } from "./errors.js";
import type { Server } from "./server.js";

export type ServerKind = "llama-server" | "ollama" | "openai" | "other";

/** A size or a count is 0 if it is not known. */
export interface Listing {
  id: string;
  kind: ServerKind;
  canChat: boolean;
  sizeBytes: number;
  parameterCount: number;
}

interface Entry {
  id: string;
  owned_by?: unknown;
  meta?: { size?: unknown; n_params?: unknown } | null;
}

const OPENAI_OWNERS = /^(?:openai(?:-\w+)?|system)$/;
/** Where a server doesn't give a model's kind, only its name does. */
const NOT_FOR_CHAT = /embed|rerank|moderation|whisper|transcribe|dall-e|gpt-image|\b(?:tts|bge|minilm)\b/i;

const isEntry = (entry: unknown): entry is Entry => isRecord(entry) && typeof entry.id === "string";
const recordOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

/** Reads "8.2B", or the same in a name such as "qwen2.5-coder:1.5b". */
function countIn(text: unknown): number {
  const [, count = "0", unit = ""] =
    /(?<![\w.])(\d+(?:\.\d+)?)([bm])(?![a-z0-9])/.exec(String(text).toLowerCase()) ?? [];
  return Number(count) * (unit === "m" ? 1e6 : 1e9);
}

/** For a path outside /v1, which another kind of server lacks, and which a proxy may not pass on. */
const ifServed = (answer: Promise<Record<string, unknown>>): Promise<Record<string, unknown>> =>
  answer.catch((error: unknown) => {
    if (error instanceof ModelError) return {};
    throw error;
  });

function listingOf({ id, owned_by: owner, meta }: Entry): Listing {
  const known = owner === "llamacpp" ? "llama-server" : owner === "library" ? "ollama" : undefined;
  return {
    id,
    kind: known ?? (OPENAI_OWNERS.test(String(owner)) ? "openai" : "other"),
    canChat: !NOT_FOR_CHAT.test(id.replace(/.*[/\\]/, "")),
    sizeBytes: countOrZero(meta?.size),
    parameterCount: countOrZero(meta?.n_params) || countIn(id),
  };
}

const showOnOllama = (server: Server, model: string, signal?: AbortSignal) =>
  ifServed(server.ask("../api/show", signal, { model }));

/** `tag` is its row of /api/tags. Older versions give the capabilities only in /api/show. */
async function onOllama(
  server: Server,
  listing: Listing,
  tag: Record<string, unknown>,
  signal?: AbortSignal,
): Promise<Listing> {
  const capabilities = tag.capabilities ?? (await showOnOllama(server, listing.id, signal)).capabilities;
  const { family, parameter_size: count } = recordOf(tag.details);
  return {
    id: listing.id,
    kind: "ollama",
    canChat: Array.isArray(capabilities)
      ? capabilities.includes("completion")
      : listing.canChat && !String(family).includes("bert"),
    // A cloud model's size is that of a stub, which a flow would choose as the smallest model.
    sizeBytes: tag.remote_host ? 0 : countOrZero(tag.size),
    parameterCount: countIn(count) || listing.parameterCount,
  };
}

export async function listings(server: Server, signal?: AbortSignal): Promise<Listing[]> {
  const answer = await server.ask("models", signal);
  // That is how Ollama says that it has none.
  if (answer.data === null) return [];
  if (!Array.isArray(answer.data) || !answer.data.every(isEntry)) throw server.unexpected(JSON.stringify(answer));
  const all = answer.data.map(listingOf);
  if (all.every(({ kind }) => kind === "llama-server" || kind === "openai")) return all;

  const { models } = await ifServed(server.ask("../api/tags", signal));
  const tags = new Map((Array.isArray(models) ? models : []).map(recordOf).map((tag) => [tag.model ?? tag.name, tag]));
  return Promise.all(
    all.map(async (listing) => {
      const tag = tags.get(listing.id);
      return tag ? onOllama(server, listing, tag, signal) : listing;
    }),
  );
}

/** As the server is set up, or 0 if it doesn't say. */
export async function contextSizeOf(server: Server, { id, kind }: Listing, signal?: AbortSignal): Promise<number> {
  if (kind === "ollama") {
    const { parameters } = await showOnOllama(server, id, signal);
    return countOrZero(Number(/^num_ctx\s+(\d+)/m.exec(String(parameters))?.[1]));
  }
  if (kind !== "llama-server") return 0;
  const properties = await ifServed(server.ask(`../props?model=${encodeURIComponent(id)}`, signal));
  return countOrZero(recordOf(properties.default_generation_settings).n_ctx);
}
