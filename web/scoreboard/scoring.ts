// The eval that the visitor has started, and their results. It goes on while they look at another page.
import { signal } from "@preact/signals";
import type { EvalRecord } from "#evals";
import { messageOf } from "../../wasm/base/errors";
import { warnBeforeLeaving } from "../components/warn-before-leaving";
import { type Choice, scoreModel, type Step } from "./score-model";
import { onResultsChanged, storedRecords } from "./stored-results";

export const records = signal<EvalRecord[]>([]);
/** Undefined unless a model is being scored. */
export const step = signal<Step>();
export const ending = signal("");
export const failure = signal<string>();

let running: AbortController | undefined;

/** Makes a change to the stored results, if one is given, and reads them again. */
export async function refresh(change?: () => Promise<void>): Promise<void> {
  try {
    await change?.();
    records.value = await storedRecords();
    if (change) failure.value = undefined;
  } catch (thrown) {
    failure.value = messageOf(thrown);
  }
}

onResultsChanged(() => void refresh());

export const stop = (): void => running?.abort();

export async function start(choice: Choice): Promise<void> {
  const { signal } = (running = new AbortController());
  const stopWarning = warnBeforeLeaving();
  ending.value = "";
  failure.value = undefined;
  step.value = { label: "Starting" };
  try {
    const count = await scoreModel(choice, { signal, onStep: (next) => (step.value = next), onStored: refresh });
    ending.value = count > 0 ? "Finished." : "These tasks already have results with these settings.";
  } catch (thrown) {
    if (signal.aborted) ending.value = "Stopped. Start again to go on from here.";
    else failure.value = messageOf(thrown);
  } finally {
    step.value = undefined;
    stopWarning();
  }
}
