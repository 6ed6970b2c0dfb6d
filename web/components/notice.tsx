// A message that stands out from the page. A screen reader announces a bad one as soon as it appears.
import type { ComponentChildren } from "preact";
import type { Tone } from "./tone";

interface Props {
  tone?: Tone | undefined;
  /** Small buttons, at the end of the message. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ tone, actions, children }: Props) {
  return (
    <div class={`notice ${tone ?? ""}`} role={tone === "bad" ? "alert" : "note"}>
      <div>{children}</div>
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}
