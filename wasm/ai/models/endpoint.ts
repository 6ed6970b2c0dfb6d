// The models of an OpenAI-style server, such as llama-server or Ollama.
import type { GenerateRequest, Generation, Model, ModelInfo, Models } from "./types.js";
import {
  chatParameters,
  countOrZero,
  MOST_SMALL_PARAMETERS,
  PROVIDER_ID,
  Reply,
  requirePositiveInteger,
} from "./chat.js";
import { excerpt } from "../../base/excerpt.js";
import { ModelError } from "./errors.js";
import { Server, type ServerOptions } from "./server.js";

export interface EndpointOptions extends ServerOptions {
  /** In tokens, as the server is set up. llama-server is asked for it; any other is taken to have 4,096. */
  contextSize?: number;
}

const DEFAULT_CONTEXT_SIZE = 4096;

interface Listing {
  id: string;
  owned_by?: unknown;
  meta?: { size?: unknown; n_params?: unknown } | null;
}

const isListing = (entry: unknown): entry is Listing => typeof (entry as Partial<Listing> | null)?.id === "string";
const isOnLlamaServer = (listing: Listing): boolean => listing.owned_by === "llamacpp";

async function listings(server: Server, signal?: AbortSignal): Promise<Listing[]> {
  const answer = await server.get("models", signal);
  // That is how Ollama says that it has none.
  if (answer.data === null) return [];
  if (!Array.isArray(answer.data) || !answer.data.every(isListing)) throw server.unexpected(JSON.stringify(answer));
  return answer.data;
}

function infoOf({ id, meta }: Listing): ModelInfo {
  // llama-server's id can be the file's whole path.
  const displayName = /([^/\\]+)\.gguf$/i.exec(id)?.[1] ?? id;
  return { id, displayName, providerId: PROVIDER_ID, sizeBytes: countOrZero(meta?.size) };
}

/** llama-server gives the count. Other servers have it only in a name such as "qwen2.5-coder:1.5b". */
function isSmall({ id, meta }: Listing): boolean {
  const [, count = "Infinity", unit = ""] = /(?<![\w.])(\d+(?:\.\d+)?)([bm])(?![a-z0-9])/.exec(id.toLowerCase()) ?? [];
  return (countOrZero(meta?.n_params) || Number(count) * (unit === "m" ? 1e6 : 1e9)) < MOST_SMALL_PARAMETERS;
}

async function contextSizeOf(server: Server, listing: Listing, signal: AbortSignal | undefined): Promise<number> {
  if (!isOnLlamaServer(listing)) return DEFAULT_CONTEXT_SIZE;
  const properties: { default_generation_settings?: { n_ctx?: unknown } | null } = await server
    .get(`../props?model=${encodeURIComponent(listing.id)}`, signal)
    .catch((error: unknown) => {
      // A proxy in front of it may pass on /v1 alone.
      if (error instanceof ModelError && error.code === "refused") return {};
      throw error;
    });
  return countOrZero(properties.default_generation_settings?.n_ctx) || DEFAULT_CONTEXT_SIZE;
}

async function generate(server: Server, listing: Listing, request: GenerateRequest): Promise<Generation> {
  if (request.grammar !== undefined && !isOnLlamaServer(listing)) {
    throw new ModelError("unsupported", `${server.address} would ignore a grammar. Only llama-server takes one.`);
  }
  // Progress events keep the connection alive through a long prompt. Ollama has its own switch for thinking.
  const dialect = isOnLlamaServer(listing) ? { return_progress: true } : { reasoning_effort: "none" };
  const body = { model: listing.id, ...chatParameters(request), ...dialect };
  const reply = new Reply(request);
  for await (const chunk of server.post("chat/completions", body, request.signal)) reply.add(chunk);
  return reply.finish();
}

/** Makes no request until a method is called. */
export function endpointModels(options: EndpointOptions): Models {
  requirePositiveInteger("contextSize", options.contextSize);
  const server = new Server(options);
  return {
    list: async () => (await listings(server)).map(infoOf),

    async load(id, { signal, onProgress } = {}): Promise<Model> {
      const all = await listings(server, signal);
      const listing = all.find((entry) => entry.id === id);
      if (!listing) {
        const others = excerpt(all.map((entry) => entry.id).join(", ")) || "none";
        throw new ModelError("unknown-model", `${server.address} has no model "${id}". It has: ${others}.`);
      }
      const contextSize = options.contextSize ?? (await contextSizeOf(server, listing, signal));
      onProgress?.(1);
      return {
        contextSize,
        supportsGrammar: isOnLlamaServer(listing),
        isSmall: isSmall(listing),
        generate: (request) => generate(server, listing, request),
        // The server decides when to unload a model.
        dispose: () => undefined,
      };
    },
  };
}
