// Shows the engine's diagnostics in an editor: underlined, in the gutter, and with their hints in a tooltip.
import { type Diagnostic as Mark, forceLinting, linter, lintGutter } from "@codemirror/lint";
import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import type { Diagnostic } from "myxo-wasm";
import { extentOf } from "./positions";
import { proseElement } from "./prose-element";

/** A `Diagnostic` of Myxo or LC, or a run's `ScriptError`. */
export type Fault = Pick<Diagnostic, "line" | "column" | "endLine" | "endColumn" | "message" | "hint"> &
  Partial<Pick<Diagnostic, "severity">>;

/** How long typing must pause before the text is checked, in milliseconds. */
const PAUSE = 250;

const recheck = StateEffect.define();
const setFaults = StateEffect.define<readonly Fault[]>();

/** These describe the text that ran, so any edit removes them. */
const faultsOfRun = StateField.define<readonly Fault[]>({
  create: () => [],
  update: (faults, { docChanged, effects }) =>
    effects.find((effect) => effect.is(setFaults))?.value ?? (docChanged ? [] : faults),
});

function toMark(text: Text, { severity = "error", message, hint, ...place }: Fault): Mark {
  return {
    severity,
    ...extentOf(text, place),
    message: hint ? `${message}\nHint: ${hint}` : message,
    renderMessage() {
      const shown = document.createElement("div");
      shown.append(proseElement(message));
      if (hint) shown.append(proseElement(`Hint: ${hint}`, "cm-aside"));
      return shown;
    },
  };
}

/** A run often fails just where the live check said that it would. */
const withoutRepeats = (marks: readonly Mark[]): Mark[] => [
  ...new Map(marks.map((mark) => [`${mark.from} ${mark.message}`, mark])).values(),
];

const needsRefresh = ({ transactions }: ViewUpdate): boolean =>
  transactions.some(({ effects }) => effects.some((effect) => effect.is(recheck)));

/** What every editor needs in order to show faults. */
export const faultDisplay: Extension = [
  faultsOfRun,
  lintGutter({ tooltipFilter: withoutRepeats }),
  linter(({ state }) => state.field(faultsOfRun).map((fault) => toMark(state.doc, fault)), {
    delay: PAUSE,
    needsRefresh,
    tooltipFilter: withoutRepeats,
  }),
];

/** Checks the text whenever typing pauses. An answer that comes after a later edit is dropped. */
export const liveDiagnostics = (check: (source: string) => Promise<readonly Fault[]>): Extension =>
  linter(async ({ state: { doc } }) => (await check(doc.toString())).map((fault) => toMark(doc, fault)));

/** Checks at once, as when something other than the text has changed. */
export function checkAgain(view: EditorView): void {
  view.dispatch({ effects: recheck.of(null) });
  forceLinting(view);
}

export function showFaults(view: EditorView, faults: readonly Fault[]): void {
  if (faults.length === 0 && view.state.field(faultsOfRun).length === 0) return;
  view.dispatch({ effects: setFaults.of(faults) });
  checkAgain(view);
}
