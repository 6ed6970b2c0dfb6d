// A button that asks for a new name. Its dialog stays open, with the reason, if the name is refused.
import { useState } from "preact/hooks";
import { Field } from "./field";
import { FormDialog } from "./form-dialog";
import { SmallButton } from "./small-button";

interface Props {
  label: string;
  name: string;
  onRename: (name: string) => unknown;
}

const LONGEST_NAME = 64;

export function RenameButton({ label, name, onRename }: Props) {
  const [typed, setTyped] = useState<string>();
  return (
    <>
      <SmallButton onClick={() => setTyped(name)}>{label}</SmallButton>
      {typed !== undefined && (
        <FormDialog
          title={`Rename ${name}`}
          action="Rename"
          onSubmit={() => onRename(typed.trim())}
          onClose={() => setTyped(undefined)}
        >
          <Field label="New name">
            <input
              required
              pattern=".*\S.*"
              maxLength={LONGEST_NAME}
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
