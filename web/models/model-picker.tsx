// A menu of the site's models. It keeps its owner's choice valid, starting from the one last chosen on any page.
import { useLayoutEffect } from "preact/hooks";
import { ModelSelect } from "./model-select";
import { NoModels } from "./no-models";
import { useModels } from "./use-models";

interface Props {
  /** An id for `siteModels.load`. Undefined while there is no model. */
  value: string | undefined;
  onChange: (id: string | undefined) => void;
  disabled?: boolean;
}

let lastChosen: string | undefined;

export function ModelPicker({ value, onChange, disabled }: Props) {
  const listing = useModels();
  const ids = listing?.models.map(({ id }) => id);
  const chosen = ids ? ([value, lastChosen].find((id) => id !== undefined && ids.includes(id)) ?? ids[0]) : value;
  useLayoutEffect(() => {
    if (chosen !== value) onChange(chosen);
  }, [chosen, value, onChange]);

  if (!listing) return <p class="model-picker">Looking for models…</p>;
  if (listing.models.length === 0) return <NoModels problem={listing.problem} />;
  return (
    <ModelSelect
      models={listing.models}
      value={chosen}
      disabled={disabled}
      onChange={(id) => onChange((lastChosen = id))}
    />
  );
}
