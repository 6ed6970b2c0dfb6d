// Wraps long lines under their own indentation. An LC string can't be broken, so descriptions and instructions are long.
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** Deeper lines hang no further, which leaves a phone room for their text. */
const hangs = new MatchDecorator({
  regexp: /^ {0,8}./g,
  decorate: (add, from, to) =>
    add(from, from, Decoration.line({ attributes: { style: `text-indent: ${to - from + 1}ch hanging` } })),
});

export const hangingIndent: Extension = [
  EditorView.lineWrapping,
  ViewPlugin.define(
    (view) => ({
      marks: hangs.createDeco(view),
      update({ docChanged, viewportChanged }: ViewUpdate) {
        if (docChanged || viewportChanged) this.marks = hangs.createDeco(view);
      },
    }),
    { decorations: ({ marks }) => marks },
  ),
];
