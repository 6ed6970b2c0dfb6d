// What the analysis says of a name, as an element for a hover or a completion. All of it stays text.
import type { Description } from "myxo-wasm/tools";
import { element, proseElement } from "./prose-element";

export const descriptionElement = ({ signature, summary, example }: Description): HTMLElement =>
  element(
    "div",
    "cm-description",
    element("pre", "", element("b", "", signature)),
    ...(summary?.split("\n\n").map((paragraph) => proseElement(paragraph)) ?? []),
    ...(example ? [element("pre", "cm-aside", example)] : []),
  );
