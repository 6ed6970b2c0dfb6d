// Offers the names and keywords that can stand at the cursor.
import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  type CompletionContext,
  type CompletionResult,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { analyze } from "./analysis";
import { descriptionElement } from "./description";
import { optionsIn } from "./myxo-host";
import { offsetOf, positionOf } from "./positions";

async function completionsAt(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  if (state.readOnly || (!explicit && !context.matchBefore(/[\w.]|\["/))) return null;
  const { range, items } = await analyze(
    "complete",
    state.doc.toString(),
    optionsIn(state),
    positionOf(state.doc, pos),
  );
  return {
    from: offsetOf(state.doc, range),
    validFor: /^\w*$/,
    options: items.map((item, index) => ({
      label: item.name,
      detail: item.kind,
      // Among equally good matches, the nearest comes first.
      boost: -index / items.length,
      info: () => descriptionElement(item),
    })),
  };
}

/** After a word that is already whole, Enter means a new line. */
function passOnWholeWord(view: EditorView): false {
  const { state } = view;
  const word = state.wordAt(state.selection.main.head);
  if (word && selectedCompletion(state)?.label === state.sliceDoc(word.from, word.to)) closeCompletion(view);
  return false;
}

export const myxoCompletion: Extension = [
  Prec.highest(
    keymap.of([
      { key: "Enter", run: passOnWholeWord },
      { key: "Tab", run: acceptCompletion },
    ]),
  ),
  autocompletion({ override: [completionsAt], icons: false }),
];
