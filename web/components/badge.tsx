// A word or two of status. The words carry the meaning; the colour only repeats it.
import type { ComponentChildren } from "preact";
import type { Tone } from "./tone";

export function Badge({ tone, children }: { tone?: Tone | undefined; children: ComponentChildren }) {
  return <span class={`badge ${tone ?? ""}`}>{children}</span>;
}
