// The script editor: CodeMirror, spoken to in the engine's lines and columns.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { Position, ScriptError } from "myxo-wasm";
import { myxoHighlighting } from "./highlight";
import { offsetOf } from "./positions";
import { editorTheme } from "./theme";

export interface SourceFile {
  id: string;
  /** The text that it starts with. */
  source: string;
}

export type Fault = Pick<ScriptError, "line" | "column" | "endLine" | "endColumn" | "message" | "hint">;

/** A mark describes the text that ran, so any edit removes it. */
const unmarkOnEdit = EditorState.transactionExtender.of(({ docChanged, startState }) =>
  docChanged ? setDiagnostics(startState, []) : null,
);

// Tab is left unbound, so that the keyboard can always leave the editor.
const extensions = [
  lintGutter(),
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
  EditorView.contentAttributes.of({ "aria-label": "Script", tabindex: "0" }),
  unmarkOnEdit,
  myxoHighlighting,
  editorTheme,
];

export class SourceEditor {
  readonly #view = new EditorView();
  /** The files that were open before, each with its edits and its undo history. */
  readonly #parked = new Map<string, EditorState>();
  #openId: string | undefined;

  constructor(file: SourceFile) {
    this.open(file);
  }

  get dom(): HTMLElement {
    return this.#view.dom;
  }

  get source(): string {
    return this.#view.state.doc.toString();
  }

  open({ id, source }: SourceFile): void {
    this.mark([]);
    if (this.#openId !== undefined) this.#parked.set(this.#openId, this.#view.state);
    this.#openId = id;
    this.#view.setState(this.#parked.get(id) ?? EditorState.create({ doc: source, extensions }));
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  /** Replaces the marks, and scrolls to the first. */
  mark(faults: readonly Fault[]): void {
    const { state } = this.#view;
    const diagnostics = faults.map((fault) => toDiagnostic(state.doc, fault));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
    if (diagnostics[0]) this.#scrollTo(diagnostics[0].from);
  }

  reveal(position: Position): void {
    const anchor = offsetOf(this.#view.state.doc, position);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }

  dispose(): void {
    this.#view.destroy();
  }

  /** Moves only the editor. CodeMirror's own scrollIntoView would pull a phone's page away from the results. */
  #scrollTo(offset: number): void {
    const { scrollDOM, documentPadding } = this.#view;
    const { top, height } = this.#view.lineBlockAt(offset);
    const y = documentPadding.top + top;
    const inSight = y >= scrollDOM.scrollTop && y + height <= scrollDOM.scrollTop + scrollDOM.clientHeight;
    if (!inSight) scrollDOM.scrollTop = y - scrollDOM.clientHeight / 2;
  }
}

function toDiagnostic(text: Text, fault: Fault): Diagnostic {
  return {
    severity: "error",
    from: offsetOf(text, fault),
    to: offsetOf(text, { line: fault.endLine, column: fault.endColumn }),
    message: fault.hint ? `${fault.message}\nHint: ${fault.hint}` : fault.message,
  };
}
