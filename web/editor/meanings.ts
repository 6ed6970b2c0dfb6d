// What a name means: shown in a tooltip, and by going to its definition.
import type { Extension, Transaction } from "@codemirror/state";
import { activateHover, EditorView, hoverTooltip, keymap, logException } from "@codemirror/view";
import { analyze } from "./analysis";
import { descriptionElement } from "./description";
import { myxoHost, optionsIn } from "./myxo-host";
import { extentOf, offsetOf, positionOf } from "./positions";

const tooltip = hoverTooltip(
  async ({ state }, offset) => {
    const found = await analyze("hover", state.doc.toString(), optionsIn(state), positionOf(state.doc, offset));
    if (!found) return null;
    const { from, to } = extentOf(state.doc, found.range);
    return { pos: from, end: to, above: true, create: () => ({ dom: descriptionElement(found) }) };
  },
  { hideOnChange: true },
);

function describeAtCursor(view: EditorView): true {
  const until = ({ docChanged, selection }: Transaction) => docChanged || selection !== undefined;
  activateHover(view, view.state.selection.main.head, 1, { tooltip, until });
  return true;
}

function goToDefinition(view: EditorView, offset = view.state.selection.main.head): true {
  const { state } = view;
  analyze("definition", state.doc.toString(), optionsIn(state), positionOf(state.doc, offset))
    .then((found) => {
      if (!found || view.state.doc !== state.doc) return;
      const { file, line, column } = found;
      if (file !== undefined) state.facet(myxoHost).openFile?.({ file, line, column });
      else view.dispatch({ selection: { anchor: offsetOf(state.doc, found) }, scrollIntoView: true });
    })
    .catch((thrown: unknown) => logException(state, thrown));
  return true;
}

export const myxoMeanings: Extension = [
  tooltip,
  keymap.of([
    { key: "Mod-i", run: describeAtCursor },
    { key: "F12", run: (view) => goToDefinition(view) },
  ]),
  EditorView.domEventHandlers({
    click: (event, view) => (event.ctrlKey || event.metaKey) && goToDefinition(view, view.posAtCoords(event, false)),
  }),
];
