// A flow picks its own model from `models.list()`. This menu narrows that list to one, to try a model with no edit.
import { signal } from "@preact/signals";
import type { ModelInfo, Models } from "myxo-wasm/lc";
import { ModelSelect } from "../models/model-select";
import { siteModels } from "../models/site-models";

const FLOWS_CHOICE = { id: "", displayName: "The flow's choice" };

const chosenId = signal("");

export const offeredModels: Models = {
  ...siteModels,
  async list() {
    const all = await siteModels.list();
    const chosen = all.find(({ id }) => id === chosenId.peek());
    return chosen ? [chosen] : all;
  },
};

export function ModelMenu({ models }: { models: ModelInfo[] }) {
  const value = models.find(({ id }) => id === chosenId.value)?.id ?? "";
  return <ModelSelect models={[FLOWS_CHOICE, ...models]} value={value} onChange={(id) => (chosenId.value = id)} />;
}
