// A code editor for any language: CodeMirror as a component, spoken to in the engine's lines and columns.
import type { Extension } from "@codemirror/state";
import type { Position } from "myxo-wasm";
import type { Ref } from "preact";
import { useImperativeHandle, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Fault } from "./diagnostics";
import { FileEditor } from "./file-editor";
import type { Lines } from "./marked-lines";
import "./editor.css";

export interface EditorHandle {
  /** Puts the cursor there and takes the focus. */
  reveal(position: Position): void;
  /** Runs the live diagnostics again, when something other than the text has changed. */
  recheck(): void;
}

export interface EditorProps {
  value: string;
  onChange?: (value: string) => void;
  /** What a screen reader calls it. */
  label: string;
  readOnly?: boolean;
  /** Each file keeps its own undo history, cursor and scroll position. */
  file?: string;
  /** The language, and whatever else. Keep its identity between renders. */
  extensions?: Extension;
  /** Lines to tint and scroll to. */
  marked?: Lines;
  /** A run's errors, underlined until the next edit. Keep its identity between renders. */
  faults?: readonly Fault[];
  handle?: Ref<EditorHandle>;
}

const NONE = [] as const;

/** It fills its parent if that has a height, and otherwise grows with its text. */
export function Editor(props: EditorProps) {
  const { value, label, readOnly = false, file = "", extensions = NONE, marked, faults = NONE, handle } = props;
  const slot = useRef<HTMLDivElement>(null);
  const [editor] = useState(() => new FileEditor());
  editor.onChange = props.onChange;

  useLayoutEffect(() => {
    slot.current?.append(editor.dom);
    return () => editor.dispose();
  }, [editor]);
  useLayoutEffect(() => editor.show(file, value), [editor, file, value]);
  useLayoutEffect(() => editor.configure(label, readOnly, extensions), [editor, file, label, readOnly, extensions]);
  useLayoutEffect(() => editor.markLines(marked), [editor, file, marked?.line, marked?.endLine]);
  useLayoutEffect(() => editor.showFaults(faults), [editor, file, faults]);
  useImperativeHandle(handle ?? null, () => editor, [editor]);

  return <div class="editor" ref={slot} />;
}
