// Loads the chosen model, and has it read the start of the prompt, while the visitor types the task.
import { type PromptSize, warmUp } from "myxo-wasm/ai";
import { useEffect } from "preact/hooks";
import { siteModels, storedListing } from "../models/site-models";

async function read(id: string, prompt: PromptSize | undefined, signal: AbortSignal): Promise<void> {
  const model = await siteModels.load(id, { signal });
  try {
    await warmUp({ model, prompt, signal });
  } finally {
    await model.dispose();
  }
}

/** A server is sent nothing until the visitor asks, since it may charge for it. */
export function useWarmUp(id: string | undefined, prompt: PromptSize | undefined): void {
  const isStored = storedListing.value?.models.some((model) => model.id === id);
  useEffect(() => {
    if (id === undefined || !isStored) return undefined;
    const unwanted = new AbortController();
    // Writing meets the same failure, and shows it.
    read(id, prompt, unwanted.signal).catch(() => undefined);
    return () => unwanted.abort();
  }, [id, isStored, prompt]);
}
