// A titled region of a page.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props {
  title: string;
  /** A few words, a badge or small buttons, beside the title. */
  aside?: ComponentChildren;
  /** Lets an editor or a table reach the card's edges. */
  flush?: boolean;
  class?: string;
  children: ComponentChildren;
}

export function Card({ title, aside, flush, class: className = "", children }: Props) {
  const titleId = useId();
  return (
    <section class={`card ${className}`} aria-labelledby={titleId}>
      <header>
        <h2 id={titleId}>{title}</h2>
        {aside && <div class="row">{aside}</div>}
      </header>
      {flush ? children : <div class="card-body">{children}</div>}
    </section>
  );
}
