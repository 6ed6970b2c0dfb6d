// Tints a range of lines, such as the statement that is running.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** From 1, and inclusive. */
export interface Lines {
  line: number;
  endLine?: number;
}

const tint = Decoration.line({ class: "cm-markedLine" });

export const markLines = StateEffect.define<Lines | undefined>();

export const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const effect = effects.find((each) => each.is(markLines));
    if (!effect) return marks.map(changes);
    if (!effect.value) return Decoration.none;
    const { line, endLine = line } = effect.value;
    const length = Math.min(endLine, newDoc.lines) - line + 1;
    return Decoration.set(Array.from({ length }, (_, i) => tint.range(newDoc.line(line + i).from)));
  },
  provide: (field) => EditorView.decorations.from(field),
});
