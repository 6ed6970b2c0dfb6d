// Runs the eval on one of the site's models, and stores each result as soon as it is known.
import {
  type Bucket,
  DEFAULT_SETTINGS,
  evaluate,
  identify,
  myxoRunner,
  type TaskSet,
  tasksIn,
  tasksLeft,
} from "#evals";
import { promptSizeOf } from "myxo-wasm/ai";
import { siteModels } from "../models/site-models";
import { pythonInBrowser } from "./python";
import { storedRecords, storeRecords } from "./stored-results";

export const METHODS = {
  grammar: { title: "Myxo, with the grammar if it takes one", language: "myxo" },
  prompt: { title: "Myxo, prompt only", language: "myxo" },
  python: { title: "Python, the control", language: "python" },
} as const;

export interface Choice {
  modelId: string;
  method: keyof typeof METHODS;
  set: TaskSet;
  /** Undefined for all of the set. */
  bucket: Bucket | undefined;
  maxRepairs: number;
}

export interface Step {
  label: string;
  value?: number;
  max?: number;
  detail?: string;
}

interface Watcher {
  signal: AbortSignal;
  onStep: (step: Step) => void;
  onStored: () => Promise<void>;
}

/** Gives how many tasks it ran. One that already has a result with these settings is skipped. */
export async function scoreModel(choice: Choice, { signal, onStep, onStored }: Watcher): Promise<number> {
  const { modelId, method, set, bucket, maxRepairs } = choice;
  const { language } = METHODS[method];
  const name = (await siteModels.list()).find(({ id }) => id === modelId)?.displayName ?? modelId;
  const model = await siteModels.load(modelId, {
    signal,
    onProgress: (value) => onStep({ label: "Loading the model", value }),
  });
  const python = pythonInBrowser();
  try {
    const isShort = language === "myxo" && promptSizeOf({ model }) === "short";
    const grammar = method === "grammar" && model.supportsGrammar;
    const settings = { ...DEFAULT_SETTINGS[set], language, grammar, isShort, maxRepairs };
    const run = await identify(name, settings, set);
    const chosen = tasksIn(language, set).filter((task) => !bucket || task.bucket === bucket);
    const tasks = tasksLeft(chosen, run, await storedRecords());
    const max = chosen.length;
    let done = max - tasks.length;
    await evaluate({
      ...{ run, tasks, model, signal },
      runner: language === "python" ? python : myxoRunner,
      onStart: ({ id }) => onStep({ label: `Writing ${id}`, value: done, max, detail: `${done} of ${max} done` }),
      async onRecord(record) {
        await storeRecords([record]);
        done++;
        await onStored();
      },
    });
    return tasks.length;
  } finally {
    python[Symbol.dispose]();
    await model.dispose();
  }
}
