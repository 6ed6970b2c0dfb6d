// Keeps one model loaded while a page is shown, so that it reads the long prompt only once.
import type { Model } from "myxo-wasm/ai";
import { useEffect, useState } from "preact/hooks";
import { siteModels } from "../models/site-models";

export class ModelLoader {
  #held: { id: string; model: Promise<Model> } | undefined;

  /** If this rejects, or the model later fails, call `release` before trying again. */
  load(id: string, signal: AbortSignal): Promise<Model> {
    if (this.#held?.id !== id) {
      this.#held = { id, model: this.release().then(() => siteModels.load(id, { signal })) };
    }
    return this.#held.model;
  }

  async release(): Promise<void> {
    const loading = this.#held?.model;
    this.#held = undefined;
    await (await loading?.catch(() => undefined))?.dispose();
  }
}

export function useModelLoader(): ModelLoader {
  const [loader] = useState(() => new ModelLoader());
  useEffect(() => () => void loader.release(), [loader]);
  return loader;
}
