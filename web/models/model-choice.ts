// A model that the visitor chose, and where it was. The choice is kept, and no other model ever stands in for it: one
// on a server would be sent what was meant to stay in the browser.
import type { ModelInfo } from "myxo-wasm/ai";
import * as v from "valibot";
import { storedSignal } from "../components/stored";
import { servedListing, storedListing } from "./site-models";

const choiceSchema = v.object({ id: v.string(), displayName: v.string(), isStored: v.boolean() });

export type ModelChoice = v.InferOutput<typeof choiceSchema>;

export const storedChoice = (key: string) =>
  storedSignal<ModelChoice | undefined>(key, v.optional(choiceSchema), undefined);

export function choiceOf({ id, displayName }: ModelInfo): ModelChoice {
  return { id, displayName, isStored: storedListing.peek()?.models.some((model) => model.id === id) ?? false };
}

/** As far as the latest listings say. */
export function isAvailable({ id, isStored }: ModelChoice): boolean {
  return (isStored ? storedListing : servedListing).value?.models.some((model) => model.id === id) ?? false;
}

/** The menu's value for a choice that is not available. No model has it for an id. */
export const MISSING = "\n";

export function menuOf(models: ModelInfo[], choice: ModelChoice | undefined): Pick<ModelInfo, "id" | "displayName">[] {
  if (!choice || isAvailable(choice)) return models;
  return [...models, { id: MISSING, displayName: `${choice.displayName} (not available)` }];
}
