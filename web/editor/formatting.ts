// The key that formats the text, as one edit that can be undone. A syntax error is marked instead.
import { isolateHistory } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap, logException } from "@codemirror/view";
import { MyxoError } from "myxo-wasm";
import { analyze } from "./analysis";
import { showFaults } from "./diagnostics";
import { changeTo } from "./text-change";

function run(view: EditorView): boolean {
  const { state } = view;
  if (state.readOnly) return false;
  analyze("format", state.doc.toString())
    .then((text) => {
      if (view.state.doc !== state.doc) return;
      view.dispatch({ changes: changeTo(state, text), annotations: isolateHistory.of("full") });
    })
    .catch((thrown: unknown) => {
      if (!(thrown instanceof MyxoError)) logException(state, thrown);
      else if (view.state.doc === state.doc) showFaults(view, [thrown]);
    });
  return true;
}

// On a Mac, Option with a letter types a character.
export const myxoFormatting: Extension = keymap.of([{ key: "Shift-Alt-f", mac: "Shift-Cmd-f", run }]);
