// A menu of the site's models. It gives its owner the one last chosen on any page, or else the first.
import { useLayoutEffect } from "preact/hooks";
import { choiceOf, isAvailable, menuOf, MISSING, storedChoice } from "./model-choice";
import { ModelSelect } from "./model-select";
import { NoModels } from "./no-models";
import { useModels } from "./use-models";

interface Props {
  /** An id for `siteModels.load`. Undefined while there is no model, or the chosen one is not available. */
  value: string | undefined;
  onChange: (id: string | undefined) => void;
  disabled?: boolean;
}

const lastChosen = storedChoice("myxo.model");

export function ModelPicker({ value, onChange, disabled }: Props) {
  const listing = useModels();
  const choice = lastChosen.value;
  const usable = choice ? (isAvailable(choice) ? choice.id : undefined) : listing?.models[0]?.id;
  const chosen = disabled ? value : usable;
  useLayoutEffect(() => {
    if (chosen !== value) onChange(chosen);
  }, [chosen, value, onChange]);

  if (!listing) return <p class="model-picker">Looking for models…</p>;
  if (listing.models.length === 0) return <NoModels problem={listing.problem} />;

  function choose(id: string): void {
    const model = listing?.models.find((each) => each.id === id);
    if (model) lastChosen.value = choiceOf(model);
  }
  return (
    <ModelSelect
      models={menuOf(listing.models, choice)}
      value={chosen ?? MISSING}
      disabled={disabled}
      onChange={choose}
    />
  );
}
