// Loads the chosen model, and has it read the prompt while the visitor types the task.
import { warmUp, type WriteOptions } from "myxo-wasm/ai";
import { useEffect, useRef } from "preact/hooks";
import { siteModels, storedListing } from "../models/site-models";

type Options = Omit<WriteOptions, "model">;

const POLL_MS = 250;

/** A reading is never dropped for a newer text, since nearly all of it is the start of that text's prompt too. */
async function keepReading(
  id: string,
  latest: () => string | undefined,
  options: Options,
  signal: AbortSignal,
): Promise<void> {
  const model = await siteModels.load(id, { signal });
  try {
    for (let read: string | undefined; !signal.aborted;) {
      const task = latest();
      if (task !== undefined && task !== read) await warmUp((read = task), { ...options, model, signal });
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  } finally {
    await model.dispose();
  }
}

/** With no `task` it begins no new reading. A server is sent nothing until the visitor asks, since it may charge for it. */
export function useWarmUp(id: string | undefined, task: string | undefined, options: Options): void {
  const latest = useRef(task);
  latest.current = task;
  const isStored = storedListing.value?.models.some((model) => model.id === id);
  useEffect(() => {
    if (id === undefined || !isStored) return undefined;
    const unwanted = new AbortController();
    // Writing meets the same failure, and shows it.
    keepReading(id, () => latest.current, options, unwanted.signal).catch(() => undefined);
    return () => unwanted.abort();
  }, [id, isStored, options]);
}
