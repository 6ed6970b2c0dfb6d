// The core counts code points from 1, ends lines only at LF, and gives a byte-order mark no column. The protocol counts
// UTF-16 units from 0, and ends lines at a lone CR too. Offsets in the text are what the two agree on.
import type * as lsp from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { markLength } from "../../wasm/editor/question.js";
import type { Range } from "../../wasm/editor/types.js";
import type { Position } from "../../wasm/types.js";

export function toPosition(document: TextDocument, position: lsp.Position): Position {
  const text = document.getText();
  const lines = text.slice(markLength(text), document.offsetAt(position)).split("\n");
  return { line: lines.length, column: Array.from(lines[lines.length - 1]).length + 1 };
}

/** Reads the text once, so that a file of one long line takes no longer than any other. */
export function rangesIn(document: TextDocument): (range: Range) => lsp.Range {
  const text = document.getText();
  const offsets = [markLength(text)]; // Of each code point, and of the end.
  const lineStarts = [0]; // In `offsets`.
  for (const codePoint of text.slice(offsets[0])) {
    if (codePoint === "\n") lineStarts.push(offsets.length);
    offsets.push(offsets[offsets.length - 1] + codePoint.length);
  }
  const at = (line: number, column: number): lsp.Position =>
    document.positionAt(offsets.at((lineStarts.at(line - 1) ?? Infinity) + column - 1) ?? text.length);
  return ({ line, column, endLine, endColumn }) => ({ start: at(line, column), end: at(endLine, endColumn) });
}
