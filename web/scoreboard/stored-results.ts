// The user's own results, kept in this browser as the text of a results file.
import { type EvalRecord, lineOf, parseRecords } from "#evals";
import { createStore, del, get, update } from "idb-keyval";

const store = createStore("myxo-eval", "files");
const KEY = "results.jsonl";

const channel = new BroadcastChannel("myxo eval");
const tellOtherTabs = (): void => channel.postMessage(null);

/** By another tab. */
export const onResultsChanged = (follow: () => void): void => channel.addEventListener("message", follow);

export const storedText = async (): Promise<string> => (await get<string>(KEY, store)) ?? "";

export const storedRecords = async (): Promise<EvalRecord[]> => parseRecords(await storedText(), "The stored results");

/** In one transaction, so that another tab's results are kept too. */
export const storeRecords = (records: EvalRecord[]): Promise<void> =>
  update<string>(KEY, (text = "") => text + records.map(lineOf).join(""), store).then(tellOtherTabs);

export const clearRecords = (): Promise<void> => del(KEY, store).then(tellOtherTabs);
