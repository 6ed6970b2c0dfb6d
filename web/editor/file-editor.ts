// The CodeMirror view behind the Editor component, and the files that it has shown.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { Position } from "myxo-wasm";
import { checkAgain, type Fault, faultDisplay, showFaults } from "./diagnostics";
import { type Lines, markedLines, markLines } from "./marked-lines";
import { offsetOf } from "./positions";
import { changeTo } from "./text-change";
import { editorTheme } from "./theme";

// Tab is left unbound, so that the keyboard can always leave the editor.
const basics = [
  faultDisplay,
  markedLines,
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
  editorTheme,
];

const settings = new Compartment();
const fromOutside = Annotation.define<true>();

interface ParkedFile {
  state: EditorState;
  text: string;
  scrollTop: number;
}

export class FileEditor {
  onChange: ((text: string) => void) | undefined;

  readonly #view = new EditorView();
  readonly #parked = new Map<string, ParkedFile>();
  #file: string | undefined;
  /** The open file as its owner has it, which may be with CRLF. */
  #text = "";

  get dom(): HTMLElement {
    return this.#view.dom;
  }

  /** A new text for a file that it knows is an edit, which can be undone. */
  show(file: string, text: string): void {
    if (file !== this.#file) this.#open(file, text);
    if (text === this.#text) return;
    this.#text = text;
    this.#view.dispatch({
      changes: changeTo(this.#view.state, text),
      annotations: [fromOutside.of(true), isolateHistory.of("full")],
    });
  }

  configure(label: string, readOnly: boolean, extensions: Extension): void {
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    this.#apply(settings.reconfigure([extensions, attributes, EditorState.readOnly.of(readOnly)]));
    this.recheck();
  }

  markLines(lines: Lines | undefined): void {
    this.#apply(markLines.of(lines));
    if (lines) this.#scrollTo({ line: lines.line, column: 1 });
  }

  showFaults(faults: readonly Fault[]): void {
    showFaults(this.#view, faults);
    if (faults[0]) this.#scrollTo(faults[0]);
  }

  reveal(position: Position): void {
    const anchor = offsetOf(this.#view.state.doc, position);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }

  recheck(): void {
    checkAgain(this.#view);
  }

  dispose(): void {
    this.#view.destroy();
  }

  #apply(effects: StateEffect<unknown>): void {
    this.#view.dispatch({ effects });
  }

  #open(file: string, text: string): void {
    const { state, scrollDOM } = this.#view;
    if (this.#file !== undefined) {
      this.#parked.set(this.#file, { state, text: this.#text, scrollTop: scrollDOM.scrollTop });
    }
    const opened = this.#parked.get(file) ?? { state: this.#newState(text), text, scrollTop: 0 };
    this.#file = file;
    this.#text = opened.text;
    this.#view.setState(opened.state);
    scrollDOM.scrollTo(0, opened.scrollTop);
  }

  #newState(doc: string): EditorState {
    const reportEdits = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (!docChanged || transactions.some((each) => each.annotation(fromOutside))) return;
      this.#text = state.doc.sliceString(0, state.doc.length, this.#text.includes("\r\n") ? "\r\n" : "\n");
      this.onChange?.(this.#text);
    });
    return EditorState.create({ doc, extensions: [settings.of([]), basics, reportEdits] });
  }

  /** Moves only the editor. CodeMirror's own scrollIntoView would pull a phone's page away from the results. */
  #scrollTo(position: Position): void {
    const { scrollDOM, documentPadding, state } = this.#view;
    const { top, height } = this.#view.lineBlockAt(offsetOf(state.doc, position));
    const y = documentPadding.top + top;
    const inSight = y >= scrollDOM.scrollTop && y + height <= scrollDOM.scrollTop + scrollDOM.clientHeight;
    if (!inSight) scrollDOM.scrollTop = y - scrollDOM.clientHeight / 2;
  }
}
