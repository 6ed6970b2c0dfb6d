// A modal dialog, open for as long as it is rendered. The browser traps the focus in it, and gives it back after.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** The user pressed Escape. Stop rendering the dialog. */
  onClose: () => void;
  /** Buttons, in a row at the foot. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, actions, children }: Props) {
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);

  return (
    <dialog ref={dialog} class="dialog" aria-labelledby={titleId} onCancel={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
      {actions && <div class="row dialog-actions">{actions}</div>}
    </dialog>
  );
}
