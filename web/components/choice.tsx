// A checkbox or a radio button with its label.

interface Props {
  label: string;
  hint?: string;
  /** Makes it a radio button, of the group with this name. */
  group?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Choice({ label, hint, group, checked, onChange }: Props) {
  return (
    <label class="choice">
      <input
        type={group === undefined ? "checkbox" : "radio"}
        name={group}
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>
        {label} {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}
