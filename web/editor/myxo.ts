// Myxo for the editor.
import type { Extension } from "@codemirror/state";
import { check, init, type Options, type Position } from "myxo-wasm";
import { liveDiagnostics } from "./diagnostics";
import { myxoHighlighting } from "./highlight";

export interface MyxoHost {
  /** What `execute` would be given. No native is ever called; `moduleLoader` is, to see into woven files. */
  options?: () => Options;
  /** Asked to show a definition that is in a woven file, whose key is `file`. */
  openFile?: (position: Position & { file: string }) => void;
}

export const myxo = (host: MyxoHost = {}): Extension => [
  myxoHighlighting,
  liveDiagnostics(async (source) => {
    await init();
    return check(source, host.options?.());
  }),
];
