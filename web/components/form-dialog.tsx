// A modal form. It stays open, with the reason, if what it asks for can't be done.
import type { ComponentChildren } from "preact";
import { Dialog } from "./dialog";
import { Problem, useAttempt } from "./problem";

interface Props {
  title: string;
  /** The label of the button that sends it. */
  action: string;
  onSubmit: () => unknown;
  onClose: () => void;
  /** Why the form can't be sent as it stands. */
  objection?: string;
  children: ComponentChildren;
}

export function FormDialog({ title, action, onSubmit, onClose, objection, children }: Props) {
  const { problem, isBusy, attempt } = useAttempt();
  const isRefused = isBusy || objection !== undefined;

  function submit(event: Event): void {
    event.preventDefault();
    if (!isRefused) attempt(() => Promise.resolve(onSubmit()).then(onClose));
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form class="column" onSubmit={submit}>
        {children}
        <Problem text={objection ?? problem} />
        <div class="row dialog-actions">
          <button type="button" class="button" onClick={onClose}>
            Cancel
          </button>
          <button class="button primary" aria-disabled={isRefused}>
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
