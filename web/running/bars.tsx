// A list of labelled bars. The figures are there as text, so the bars themselves are only for the eye.
import type { ComponentChildren } from "preact";
import "./running.css";

export interface Bar {
  label: ComponentChildren;
  /** From 0 to 1. */
  share: number;
  figure: string;
  class?: string;
}

export function Bars({ title, bars }: { title: string; bars: Bar[] }) {
  return (
    <ul class="bars" aria-label={title}>
      {bars.map(({ label, share, figure, class: className }, index) => (
        <li key={index} class={className}>
          <span class="label">{label}</span>{" "}
          <span class="groove">
            <span style={{ width: `${100 * Math.min(share, 1)}%` }} />
          </span>{" "}
          <span class="figure">{figure}</span>
        </li>
      ))}
    </ul>
  );
}
