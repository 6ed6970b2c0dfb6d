// A button that asks before it deletes.
import { useState } from "preact/hooks";
import { Dialog } from "./dialog";
import { SmallButton } from "./small-button";

interface Props {
  label: string;
  /** Completes "Delete …?" */
  what: string;
  onDelete: () => void;
}

export function DeleteButton({ label, what, onDelete }: Props) {
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);

  function confirm(): void {
    close();
    onDelete();
  }

  const actions = (
    <>
      <button type="button" class="button" onClick={close}>
        Keep
      </button>
      <button type="button" class="button danger" onClick={confirm}>
        Delete
      </button>
    </>
  );
  return (
    <>
      <SmallButton onClick={() => setAsking(true)}>{label}</SmallButton>
      {isAsking && (
        <Dialog title={`Delete ${what}?`} onClose={close} actions={actions}>
          <p>This can't be undone.</p>
        </Dialog>
      )}
    </>
  );
}
