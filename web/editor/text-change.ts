// Replaces an editor's text by changing only its middle, so that the cursor and the colours at either end stay put.
import type { ChangeSpec, EditorState } from "@codemirror/state";

export function changeTo(state: EditorState, text: string): ChangeSpec {
  const before = state.doc.toString();
  const after = state.toText(text).toString();
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let kept = 0;
  while (from + kept < shorter && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}
