// One input, select or textarea, with its label and what a screen reader should say after it.
import { cloneElement, type ComponentChildren, type VNode } from "preact";
import { useId } from "preact/hooks";

interface Props {
  label: string;
  hint?: ComponentChildren;
  /** Replaces the hint, and marks the control as invalid. */
  error?: string | undefined;
  children: VNode;
}

export function Field({ label, hint, error, children: control }: Props) {
  const id = useId();
  const note = error ?? hint;
  const noteId = note ? `${id}-note` : undefined;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {cloneElement(control, { id, "aria-describedby": noteId, "aria-invalid": error ? true : undefined })}
      {note && (
        <p id={noteId} role={error ? "alert" : undefined}>
          {note}
        </p>
      )}
    </div>
  );
}
