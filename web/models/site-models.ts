// The site's one `Models`: the GGUF files in this browser, and the models of the user's server.
// Every page shares it, so a model is in memory once. wllama's files are fetched only when a GGUF is loaded.
import { computed, signal } from "@preact/signals";
import compatWorkerUrl from "@wllama/wllama-compat/wasm/wllama.js?url";
import {
  type Model,
  type ModelInfo,
  type Models,
  type UnfinishedDownload,
  wllamaModels,
  type WllamaModels,
} from "myxo-wasm/ai";
import compatWasmUrl from "../../build/wllama-compat/wllama.wasm?url";
import wasmUrl from "../../build/wllama/wllama.wasm?url";
import { messageOf } from "../../wasm/base/errors";
import { endpointSetting, modelsAt } from "./endpoint-setting";
import { runtimeSetting } from "./runtime-setting";

/** A model that is loaded keeps the settings that it was loaded with. */
export const storedModels = computed(() =>
  wllamaModels({ wasmUrl, compat: { wasmUrl: compatWasmUrl, workerUrl: compatWorkerUrl }, ...runtimeSetting.value }),
);

export interface Listing {
  models: ModelInfo[];
  /** Why there are none, if they could not be listed. */
  problem?: string;
}

export function serverModels(): Models | undefined {
  const setting = endpointSetting.peek();
  return setting && modelsAt(setting);
}

async function listingOf(models: Models | undefined): Promise<Listing> {
  try {
    return { models: (await models?.list()) ?? [] };
  } catch (thrown) {
    return { models: [], problem: messageOf(thrown) };
  }
}

/** An id means the same as on the command line. Where both places have it, it means the stored model. */
export function combine(stored: Listing, served: Listing): Listing {
  const storedIds = new Set(stored.models.map(({ id }) => id));
  return {
    models: [...stored.models, ...served.models.filter(({ id }) => !storedIds.has(id))],
    problem: served.problem ?? stored.problem,
  };
}

/** The stored model that was last used. It stays in memory with what it has read, whatever page is shown. */
let kept: { id: string; store: WllamaModels; model: Promise<Model | undefined> } | undefined;

export async function unloadKept(): Promise<void> {
  const last = kept;
  kept = undefined;
  await (await last?.model)?.dispose();
}

export async function loadStored(id: string, options: Parameters<Models["load"]>[1]): Promise<Model> {
  const store = storedModels.value;
  if (kept?.id !== id || kept.store !== store) await unloadKept();
  // Borrowed again each time, since the copy that was kept may have crashed and been replaced.
  const earlier = kept;
  kept = { id, store, model: store.load(id, {}).catch(() => undefined) };
  void kept.model.then(async () => (await earlier?.model)?.dispose());
  return store.load(id, options);
}

const SERVER_GRACE_MS = 2000;

export const siteModels: Models = {
  /** A server that is down or hangs neither hides the stored models nor holds them up. */
  async list() {
    const served = listingOf(serverModels());
    const stored = await listingOf(storedModels.value);
    const late = new Promise<Listing>((resolve) => setTimeout(resolve, SERVER_GRACE_MS, { models: [] }));
    const { models, problem } = combine(
      stored,
      await (stored.models.length > 0 ? Promise.race([served, late]) : served),
    );
    if (models.length === 0 && problem !== undefined) throw new Error(problem);
    return models;
  },

  async load(id, options) {
    const isStored = (await listingOf(storedModels.value)).models.some((model) => model.id === id);
    return (isStored ? undefined : serverModels())?.load(id, options) ?? loadStored(id, options);
  },
};

/** What each place had when last asked, for the pages to show. Undefined until it first answers. */
export const storedListing = signal<Listing>();
export const servedListing = signal<Listing>();

export const unfinishedDownloads = signal<UnfinishedDownload[]>([]);

export async function refreshStored(): Promise<void> {
  // The listing says why, if storage can't be read.
  unfinishedDownloads.value = await storedModels.value.unfinished().catch(() => []);
  storedListing.value = await listingOf(storedModels.value);
}

export async function refreshServed(): Promise<void> {
  const asked = endpointSetting.peek();
  const listing = await listingOf(serverModels());
  if (endpointSetting.peek() === asked) servedListing.value = listing;
}
