// A labelled menu of models. Which one is chosen is its owner's business.
import type { ModelInfo } from "myxo-wasm/ai";
import "./model-picker.css";

interface Props {
  models: Pick<ModelInfo, "id" | "displayName">[];
  value: string | undefined;
  onChange: (id: string) => void;
  disabled?: boolean;
}

export function ModelSelect({ models, value, onChange, disabled }: Props) {
  return (
    <label class="model-picker">
      <span>Model</span>
      <select value={value} disabled={disabled} onChange={(event) => onChange(event.currentTarget.value)}>
        {models.map(({ id, displayName }) => (
          <option key={id} value={id}>
            {displayName}
          </option>
        ))}
      </select>
    </label>
  );
}
