// Colours Myxo as the analysis classifies it, and indents it.
import { type IndentContext, indentService } from "@codemirror/language";
import { EditorState, type Extension, type Line, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  logException,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type { Token, TokenKind } from "myxo-wasm/tools";
import { analyze } from "./analysis";

/** The whole text is read each time, so past this many characters that waits for a pause in typing. */
const LONGEST_COLOURED_AT_ONCE = 20_000;
const PAUSE_MS = 250;
/** A longer text stays plain. */
const LONGEST_COLOURED = 500_000;

const PLAIN = new Set<TokenKind>(["variable", "parameter", "key", "operator"]);

const recolour = StateEffect.define<DecorationSet>();

/** Until the analysis answers, the old colours move with the text. */
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { changes, effects }) => effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const toMark = ({ kind, offset, length }: Token) =>
  Decoration.mark({ class: `tok-${kind}` }).range(offset, offset + length);

class Painter {
  readonly #view: EditorView;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** An answer is dropped if this has moved on since it was asked for. */
  #turn = 0;

  constructor(view: EditorView) {
    this.#view = view;
    this.#schedule();
  }

  update({ docChanged }: ViewUpdate): void {
    if (docChanged) this.#schedule();
  }

  destroy(): void {
    clearTimeout(this.#timer);
    this.#turn++;
  }

  #schedule(): void {
    this.destroy();
    const { state } = this.#view;
    const paint = () => void this.#paint(this.#turn).catch((thrown: unknown) => logException(state, thrown));
    if (state.doc.length <= LONGEST_COLOURED_AT_ONCE) paint();
    else this.#timer = setTimeout(paint, PAUSE_MS);
  }

  async #paint(turn: number): Promise<void> {
    const { doc } = this.#view.state;
    const tokens = await analyze("classify", doc.length > LONGEST_COLOURED ? "" : doc.toString());
    if (turn !== this.#turn) return;
    const marks = tokens.filter(({ kind }) => !PLAIN.has(kind)).map(toMark);
    this.#view.dispatch({ effects: recolour.of(Decoration.set(marks)) });
  }
}

/** The line up to `end`, without its comment. */
function codeOf(state: EditorState, line: Line, end: number): string {
  state.field(colours).between(line.from, end, (from, _, { spec }) => {
    if ((spec as { class: string }).class === "tok-comment") end = from;
  });
  return state.sliceDoc(line.from, end);
}

/** As the line above, one deeper if that opens a bracket, and one less if this closes one. */
function indentation(context: IndentContext, offset: number): number {
  const { state, unit } = context;
  const { from, text } = context.lineAt(offset);
  let line = state.doc.lineAt(from);
  let above = state.sliceDoc(line.from, from);
  while (above.trim() === "" && line.number > 1) above = (line = state.doc.line(line.number - 1)).text;
  const opens = /[{[(]$/.test(codeOf(state, line, line.from + above.length).trimEnd());
  const closes = /^\s*[}\])]/.test(text);
  return Math.max(0, context.countColumn(above, above.search(/\S|$/)) + unit * (Number(opens) - Number(closes)));
}

export const myxoHighlighting: Extension = [
  colours,
  ViewPlugin.fromClass(Painter),
  indentService.of(indentation),
  EditorState.languageData.of(() => [
    { commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", "[", "{", '"'] }, indentOnInput: /^\s*[}\])]$/ },
  ]),
];
