// A page's one <h1>, with a sentence on what the page is for.
import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  /** Buttons, beside the title. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function PageHeader({ title, actions, children }: Props) {
  return (
    <header class="page-header">
      <div>
        <h1>{title}</h1>
        {children && <p>{children}</p>}
      </div>
      {actions && <div class="row">{actions}</div>}
    </header>
  );
}
