// A flow picks its own model from `models.list()`. This menu narrows that list to one, to try a model with no edit.
import type { ModelInfo, Models } from "myxo-wasm/lc";
import { choiceOf, isAvailable, menuOf, MISSING, storedChoice } from "../models/model-choice";
import { ModelSelect } from "../models/model-select";
import { loadStored, serverModels, siteModels, storedModels } from "../models/site-models";

const FLOWS_CHOICE = { id: "", displayName: "The flow's choice" };

const chosen = storedChoice("myxo.flows.model");

/** With a model chosen, only the place where it was is asked, and a run is Blocked if it is not there. */
export const offeredModels: Models = {
  async list() {
    const choice = chosen.peek();
    if (!choice) return siteModels.list();
    const all = (await (choice.isStored ? storedModels.peek() : serverModels())?.list()) ?? [];
    const model = all.find(({ id }) => id === choice.id);
    if (!model) throw new Error(`the chosen model, ${choice.displayName}, is not available; choose another`);
    return [model];
  },

  load(id, options) {
    const choice = chosen.peek();
    if (choice?.id !== id) return siteModels.load(id, options);
    return (choice.isStored ? undefined : serverModels())?.load(id, options) ?? loadStored(id, options);
  },
};

export function ModelMenu({ models }: { models: ModelInfo[] }) {
  const choice = chosen.value;
  if (!choice && models.length < 2) return null;

  function choose(id: string): void {
    const model = models.find((each) => each.id === id);
    if (id !== MISSING) chosen.value = model && choiceOf(model);
  }
  const value = choice ? (isAvailable(choice) ? choice.id : MISSING) : "";
  return <ModelSelect models={[FLOWS_CHOICE, ...menuOf(models, choice)]} value={value} onChange={choose} />;
}
