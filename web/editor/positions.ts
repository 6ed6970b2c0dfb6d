// Turns the engine's positions, whose columns count code points, into CodeMirror's UTF-16 offsets, and back.
import type { Text } from "@codemirror/state";
import type { Position } from "myxo-wasm";
import type { Range } from "myxo-wasm/tools";

/** A position past the end of its line or of the text, as after an edit, gives that end. */
export function offsetOf(text: Text, { line, column }: Position): number {
  if (line > text.lines) return text.length;
  const { from, text: lineText } = text.line(Math.max(line, 1));
  let offset = from;
  // The engine gives a leading byte-order mark no column.
  let remaining = from === 0 && lineText.startsWith("\uFEFF") ? column : column - 1;
  for (const codePoint of lineText) {
    if (remaining-- <= 0) break;
    offset += codePoint.length;
  }
  return offset;
}

export function positionOf(text: Text, offset: number): Position {
  const { number, from } = text.lineAt(offset);
  const before = text.sliceString(from, offset);
  return { line: number, column: Array.from(from === 0 ? before.replace(/^\uFEFF/, "") : before).length + 1 };
}

export const extentOf = (text: Text, range: Range): { from: number; to: number } => ({
  from: offsetOf(text, range),
  to: offsetOf(text, { line: range.endLine, column: range.endColumn }),
});
