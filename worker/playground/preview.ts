// Short, readable stand-ins for a script's text and values, which may be many megabytes long.
import type { Value } from "myxo-wasm";

/** Cuts `text` to `limit` UTF-16 units and an ellipsis, never inside a code point. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** The values as a script would write them, with commas between. Stops walking them once `limit` is reached. */
export function preview(values: Value[], limit: number): string {
  let text = "";
  for (const piece of piecesOfItems(values)) {
    text += piece;
    if (text.length > limit) break;
  }
  // A mark that reorders text could make a call look like another to the person who approves it.
  return clip(text, limit).replace(
    /\p{Bidi_Control}/gu,
    (mark) => `<U+${mark.charCodeAt(0).toString(16).toUpperCase()}>`,
  );
}

function* piecesOfItems(items: Value[]): Generator<string> {
  for (const [index, item] of items.entries()) {
    if (index > 0) yield ", ";
    yield* piecesOf(item);
  }
}

function* piecesOf(value: Value): Generator<string> {
  if (value === null) yield "void";
  else if (typeof value === "boolean") yield value ? "live" : "dead";
  else if (typeof value === "number") yield String(value);
  else if (typeof value === "string") yield JSON.stringify(value);
  else if (Array.isArray(value)) {
    yield "[";
    yield* piecesOfItems(value);
    yield "]";
  } else {
    yield "{";
    for (const [index, [key, item]] of Object.entries(value).entries()) {
      yield `${index > 0 ? ", " : ""}${/^[A-Za-z_]\w*$/.test(key) ? key : JSON.stringify(key)}: `;
      yield* piecesOf(item);
    }
    yield "}";
  }
}
