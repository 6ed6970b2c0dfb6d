// The GGUF models that are installed in this browser: adding, listing, deleting and loading them.
import type { ModelInfo, Models } from "./types.js";
import { PROVIDER_ID, requirePositiveInteger } from "./chat.js";
import { ModelError } from "./errors.js";
import { requireRoomInMemory, startInstance, type WllamaOptions } from "./instance.js";
import { SharedInstances, type WllamaModel } from "./shared-instances.js";
import { fileSource, ggufChunks, type Source, urlSource } from "./sources.js";
import {
  addStored,
  findStored,
  listStored,
  listUnfinished,
  removeStored,
  type StoredModel,
  type UnfinishedDownload,
} from "./storage.js";

export interface InstallProgress {
  /** A model is copied into storage, then checked by loading it once. */
  stage: "copying" | "checking";
  bytes: number;
  /** Undefined if the server does not say. */
  totalBytes: number | undefined;
}

export interface InstallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: InstallProgress) => void;
}

/** An install gives a model that has been seen to load. One that fails leaves nothing, unless it is `unfinished`. */
export interface WllamaModels extends Models {
  importFile(file: File, options?: InstallOptions): Promise<ModelInfo>;
  /** Goes on from where an unfinished download of the same file stopped. */
  download(url: string | URL, options?: InstallOptions): Promise<ModelInfo>;
  /** The downloads that a lost connection or a closed tab cut short. `delete` discards one. */
  unfinished(): Promise<UnfinishedDownload[]>;
  /** Does nothing if there is no such model. A copy that is loaded keeps working. */
  delete(id: string): Promise<void>;
  load(id: string, options?: Parameters<Models["load"]>[1]): Promise<WllamaModel>;
}

/** Small, so that a model is not turned away for a setting that can be changed later. */
const TRIAL_CONTEXT_SIZE = 256;

const infoOf = ({ id, file }: StoredModel): ModelInfo => ({
  id,
  displayName: id,
  providerId: PROVIDER_ID,
  sizeBytes: file.size,
});

async function install(source: Source, options: WllamaOptions, { signal: callers, onProgress }: InstallOptions = {}) {
  const { id } = source;
  // Closes the connection on every way out.
  const ended = new AbortController();
  const signal = AbortSignal.any(callers ? [callers, ended.signal] : [ended.signal]);

  async function open(unfinished: UnfinishedDownload | undefined) {
    const { stream, ...opened } = await source.open(signal, unfinished);
    const { size, isRest } = opened;
    await requireRoomInMemory(id, size ?? 0, options);
    const chunks = ggufChunks(source, stream, isRest && unfinished ? unfinished.bytes : 0, (bytes) => {
      signal.throwIfAborted();
      // A server that compresses announces the compressed size.
      onProgress?.({ stage: "copying", bytes, totalBytes: size !== undefined && bytes <= size ? size : undefined });
    });
    return { ...opened, chunks };
  }

  async function verify(file: File) {
    onProgress?.({ stage: "checking", bytes: file.size, totalBytes: file.size });
    const trial = await startInstance({ id, file }, { ...options, contextSize: TRIAL_CONTEXT_SIZE }, signal);
    await trial.stop();
  }

  try {
    const stored = await addStored({ id, open, verify, signal });
    // Asks the browser not to evict it. Not awaited, since Firefox asks the user; a worker can't ask at all.
    if ("persist" in navigator.storage) void navigator.storage.persist();
    return infoOf(stored);
  } finally {
    ended.abort();
  }
}

/** Goes on after each break, as long as every try gets further than the last. */
async function download(source: Source, options: WllamaOptions, installOptions?: InstallOptions): Promise<ModelInfo> {
  const bytesKept = async (): Promise<number> =>
    (await listUnfinished()).find(({ id }) => id === source.id)?.bytes ?? 0;
  for (let furthest = 0; ;) {
    try {
      return await install(source, options, installOptions);
    } catch (error) {
      const kept = error instanceof ModelError && error.code === "network" ? await bytesKept() : 0;
      if (kept <= furthest) throw error;
      furthest = kept;
    }
  }
}

/** Touches neither storage nor wllama until a method is called. */
export function wllamaModels(options: WllamaOptions): WllamaModels {
  if (!options.wasmUrl) throw new TypeError("`wasmUrl` must say where the site serves wllama.wasm.");
  requirePositiveInteger("contextSize", options.contextSize);
  requirePositiveInteger("threads", options.threads);
  const instances = new SharedInstances();
  return {
    list: async () => (await listStored()).map(infoOf),
    importFile: async (file, installOptions) => install(fileSource(file), options, installOptions),
    download: async (url, installOptions) => download(urlSource(url), options, installOptions),
    unfinished: listUnfinished,
    delete: removeStored,

    async load(id, { signal, onProgress } = {}) {
      const file = await findStored(id);
      if (!file) throw new ModelError("unknown-model", `"${id}" is not installed. Import or download it first.`);
      onProgress?.(0);
      // The time tells a replacement apart from the model of the same name that is still loaded.
      const key = `${file.lastModified} ${id}`;
      const model = await instances.borrow(key, (unwanted) => startInstance({ id, file }, options, unwanted), signal);
      onProgress?.(1);
      return model;
    },
  };
}
