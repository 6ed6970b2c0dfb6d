// A read-only view of growing text. CodeMirror draws only the lines in sight and the cursor's, however many there are.
import { standardKeymap } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { editorTheme } from "../editor/theme";

/** How near the end, in pixels, still counts as reading the end. */
const END_SLACK = 24;

const extensions = [
  EditorState.readOnly.of(true),
  // With any other line ending kept as it is, the document is as long as the text that it shows.
  EditorState.lineSeparator.of("\n"),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "Output", inputmode: "none", tabindex: "0" }),
  highlightSpecialChars(),
  keymap.of(standardKeymap),
  editorTheme,
];

export class OutputLog {
  readonly #view: EditorView;

  constructor(parent: HTMLElement) {
    this.#view = new EditorView({ parent, extensions });
  }

  /** `text` starts with what is already shown. The view follows the end, unless the reader has scrolled away from it. */
  extendTo(text: string): void {
    const { scrollDOM, state } = this.#view;
    const atEnd = scrollDOM.scrollHeight - scrollDOM.scrollTop - scrollDOM.clientHeight <= END_SLACK;
    this.#view.dispatch({ changes: { from: state.doc.length, insert: text.slice(state.doc.length) } });
    // CodeMirror's own scrollIntoView would drag the page along too.
    if (atEnd) scrollDOM.scrollTop = scrollDOM.scrollHeight;
  }

  dispose(): void {
    this.#view.destroy();
  }
}
