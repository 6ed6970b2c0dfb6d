// A labelled list of labels. An entry takes effect on Enter or on leaving the field. A bad one changes nothing, and says why.
import { useId, useState } from "preact/hooks";
import { LABEL, MOST_LABELS } from "./host";

interface Props {
  label: string;
  value: readonly string[] | undefined;
  placeholder: string;
  onChange: (value: string[] | undefined) => void;
}

export function LabelsField({ label, value, placeholder, onChange }: Props) {
  const problemId = useId();
  const [typed, setTyped] = useState<string>();
  const [isRefused, setRefused] = useState(false);

  function commit(text: string): void {
    const names = [...new Set(text.split(/[\s,]+/).filter(Boolean))];
    const isValid = names.length <= MOST_LABELS && names.every((name) => LABEL.test(name));
    setTyped(undefined);
    setRefused(!isValid);
    if (isValid) onChange(names.length > 0 ? names : undefined);
  }

  return (
    <>
      <label class="number-field">
        <span>{label}</span>
        <input
          type="text"
          autocomplete="off"
          autocapitalize="off"
          placeholder={placeholder}
          value={typed ?? value?.join(", ") ?? ""}
          aria-invalid={isRefused}
          aria-describedby={isRefused ? problemId : undefined}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onChange={(event) => commit(event.currentTarget.value)}
          onBlur={() => setTyped(undefined)}
        />
      </label>
      {isRefused && (
        <p class="problem" id={problemId} role="alert">
          {label} takes up to {MOST_LABELS} words, such as “private”. It stays at {value?.join(", ") ?? placeholder}.
        </p>
      )}
    </>
  );
}
