// A modal form that makes something. It stays open, with the reason, if that can't be done.
import type { ComponentChildren } from "preact";
import { Dialog } from "../components/dialog";
import { Problem, useAttempt } from "../components/problem";

interface Props {
  title: string;
  onCreate: () => Promise<void>;
  onClose: () => void;
  /** Why the form can't be sent as it stands. */
  objection?: string;
  children: ComponentChildren;
}

export function CreateDialog({ title, onCreate, onClose, objection, children }: Props) {
  const { problem, isBusy, attempt } = useAttempt();
  const isRefused = isBusy || objection !== undefined;

  function submit(event: Event): void {
    event.preventDefault();
    if (!isRefused) attempt(() => onCreate().then(onClose));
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
            Create
          </button>
        </div>
      </form>
    </Dialog>
  );
}
