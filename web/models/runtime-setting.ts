// How the models in this browser are run, and where that is remembered.
import { signal } from "@preact/signals";
import * as v from "valibot";
import { onStoredElsewhere } from "../components/stored";

export const CONTEXT_SIZES = [2048, 4096, 8192, 16384, 32768];

const STORAGE_KEY = "myxo.runtime";
const VERSION = 1;
const storedSchema = v.object({
  version: v.literal(VERSION),
  contextSize: v.picklist(CONTEXT_SIZES),
  gpu: v.boolean(),
});

export type RuntimeSetting = Omit<v.InferOutput<typeof storedSchema>, "version">;

function restore(): RuntimeSetting {
  try {
    const { contextSize, gpu } = v.parse(storedSchema, JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null"));
    return { contextSize, gpu };
  } catch {
    // There is no entry, it is damaged, or storage is forbidden.
    return { contextSize: 8192, gpu: true };
  }
}

export const runtimeSetting = signal(restore());

onStoredElsewhere(STORAGE_KEY, () => (runtimeSetting.value = restore()));

export function changeRuntime(change: Partial<RuntimeSetting>): void {
  runtimeSetting.value = { ...runtimeSetting.value, ...change };
  localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: VERSION, ...runtimeSetting.value }));
}
