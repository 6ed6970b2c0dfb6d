// A labelled progress bar.
import { useId } from "preact/hooks";

interface Props {
  label: string;
  /** From 0 to `max`. Without one, the bar only shows that work is going on. */
  value?: number | undefined;
  max?: number;
  /** Figures beside the label, such as "120 of 491 MB". */
  detail?: string | undefined;
}

export function Progress({ label, value, max = 1, detail }: Props) {
  const id = useId();
  return (
    <div class="progress">
      <label for={id}>{label}</label>
      <span>{detail}</span>
      {/* Keyed apart, because a bar that has had a value does not become indeterminate again. */}
      {value === undefined ? <progress key="busy" id={id} /> : <progress key="known" id={id} value={value} max={max} />}
    </div>
  );
}
