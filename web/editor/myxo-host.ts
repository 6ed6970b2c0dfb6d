// What a page tells the Myxo editor about the host that would run the script.
import { type EditorState, Facet } from "@codemirror/state";
import type { Options, Position } from "myxo-wasm";

export interface MyxoHost {
  /** What `execute` would be given. No native is ever called; `moduleLoader` is, to see into woven files. */
  options?: () => Options;
  /** Asked to show a definition that is in a woven file, whose key is `file`. */
  openFile?: (position: Position & { file: string }) => void;
}

export const myxoHost = Facet.define<MyxoHost, MyxoHost>({ combine: ([host = {}]) => host });

export const optionsIn = (state: EditorState): Options => state.facet(myxoHost).options?.() ?? {};
