// A waiting call in words, for a person. The page imports this too, so it may import only types.
import type { LabelOrigin, PendingCall } from "../../wasm/types.js";

/** Spells out each character that can't be seen, or that reorders its neighbours. */
export const visible = (text: string): string =>
  text.replace(
    /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu,
    (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`,
  );

/** Indenting deep data multiplies its size. */
const LONGEST_INDENTED = 2000;

/** A tool's arguments have the names that it will get them by. */
export function describeCall({ cap, args, named }: Pick<PendingCall, "cap" | "args" | "named">, indent = 0): string {
  const textOf = (spaces: number): string =>
    (named ? [named] : args).map((each) => JSON.stringify(each, undefined, spaces)).join(", ");
  const compact = textOf(0);
  const indented = compact.length > LONGEST_INDENTED ? compact : textOf(indent);
  return visible(`${cap}(${indented.length > 2 * LONGEST_INDENTED ? compact : indented})`);
}

export function describeLabel({ label, cap, seq, global, runId }: LabelOrigin): string {
  const source = cap === undefined ? `the global ${global ?? ""}` : `${cap} (call ${seq ?? "?"})`;
  return visible(`"${label}" data from ${source}${runId === undefined ? "" : `, in run ${runId}`}`);
}

export function questionOf({ outcome, amount, leaving }: PendingCall): string {
  if (outcome === "unknown") return "The run was cut off during this call. Did it take effect?";
  const warning = leaving ? ` It could let out ${leaving.map(describeLabel).join(" and ")}.` : "";
  return `Allow this call${amount === undefined ? "" : `, for an amount of ${amount}`}?${warning}`;
}
