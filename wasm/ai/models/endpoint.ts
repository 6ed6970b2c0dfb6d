// The models of an OpenAI-style server, such as llama-server or Ollama.
import type { GenerateRequest, Generation, Model, ModelInfo, Models } from "./types.js";
import { MOST_SMALL_PARAMETERS, PROVIDER_ID, Reply, requirePositiveInteger } from "./chat.js";
import { excerpt } from "../../base/excerpt.js";
import { Dialect } from "./dialect.js";
import { ModelError } from "./errors.js";
import { contextSizeOf, type Listing, listings } from "./listing.js";
import { InvalidRequest, Server, type ServerOptions } from "./server.js";

export interface EndpointOptions extends ServerOptions {
  /** In tokens, as the server is set up. llama-server and Ollama are asked for it. Where none is known, 4,096. */
  contextSize?: number;
}

const DEFAULT_CONTEXT_SIZE = 4096;

function infoOf({ id, sizeBytes }: Listing): ModelInfo {
  // llama-server's id can be the file's whole path.
  const displayName = /([^/\\]+)\.gguf$/i.exec(id)?.[1] ?? id;
  return { id, displayName, providerId: PROVIDER_ID, sizeBytes };
}

function modelOf(server: Server, listing: Listing, contextSize: number): Model {
  const dialect = new Dialect(listing);
  const supportsGrammar = listing.kind === "llama-server";

  async function generate(request: GenerateRequest): Promise<Generation> {
    if (request.grammar !== undefined && !supportsGrammar) {
      throw new ModelError("unsupported", `${server.address} would ignore a grammar. Only llama-server takes one.`);
    }
    const reply = new Reply(request);
    try {
      const chunks = server.stream("chat/completions", dialect.bodyOf(request), request.signal);
      for await (const chunk of chunks) reply.add(chunk);
    } catch (thrown) {
      if (thrown instanceof InvalidRequest && dialect.learnFrom(thrown.body)) return generate(request);
      throw thrown;
    }
    return reply.finish();
  }

  return {
    contextSize,
    supportsGrammar,
    isSmall: listing.parameterCount > 0 && listing.parameterCount < MOST_SMALL_PARAMETERS,
    generate,
    // The server decides when to unload a model.
    dispose: () => undefined,
  };
}

/** Makes no request until a method is called. */
export function endpointModels(options: EndpointOptions): Models {
  requirePositiveInteger("contextSize", options.contextSize);
  const server = new Server(options);
  return {
    list: async () => (await listings(server)).filter(({ canChat }) => canChat).map(infoOf),

    async load(id, { signal, onProgress } = {}): Promise<Model> {
      const all = await listings(server, signal);
      const listing = all.find((entry) => entry.id === id);
      if (!listing) {
        const others = excerpt(all.map((entry) => entry.id).join(", ")) || "none";
        throw new ModelError("unknown-model", `${server.address} has no model "${id}". It has: ${others}.`);
      }
      const contextSize = options.contextSize ?? (await contextSizeOf(server, listing, signal));
      onProgress?.(1);
      return modelOf(server, listing, contextSize || DEFAULT_CONTEXT_SIZE);
    },
  };
}
