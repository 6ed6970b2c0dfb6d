// A flow picks its own model from `models.list()`. This menu narrows that list to one, to try a model with no edit.
import { signal } from "@preact/signals";
import type { ModelInfo, Models } from "myxo-wasm/lc";
import "../models/model-picker.css";
import { siteModels } from "../models/site-models";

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
  return (
    <label class="model-picker">
      <span>Model</span>
      <select value={value} onChange={(event) => (chosenId.value = event.currentTarget.value)}>
        <option value="">The flow's choice</option>
        {models.map(({ id, displayName }) => (
          <option key={id} value={id}>
            {displayName}
          </option>
        ))}
      </select>
    </label>
  );
}
