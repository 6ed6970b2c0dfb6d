// A titled region of the playground.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props {
  title: string;
  class: string;
  /** A few words beside the title. */
  note?: string;
  children: ComponentChildren;
}

export function Panel({ title, class: className, note, children }: Props) {
  const titleId = useId();
  return (
    <section class={`panel ${className}`} aria-labelledby={titleId}>
      <header>
        <h2 id={titleId}>{title}</h2>
        {note && <p>{note}</p>}
      </header>
      {children}
    </section>
  );
}
