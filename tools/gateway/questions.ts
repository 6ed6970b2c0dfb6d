// A waiting call in words, for a person. The page imports this too, so it may import only types.
import type { PendingCall } from "../../wasm/types.js";

/** Spells out each character that can't be seen, or that reorders its neighbours. */
export const visible = (text: string): string =>
  text.replace(
    /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu,
    (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`,
  );

export const describeCall = ({ cap, args }: Pick<PendingCall, "cap" | "args">, indent?: number): string =>
  visible(`${cap}(${args.map((each) => JSON.stringify(each, undefined, indent)).join(", ")})`);

export const questionOf = ({ outcome, amount }: PendingCall): string =>
  outcome === "unknown"
    ? "The run was cut off during this call. Did it take effect?"
    : `Allow this call${amount === undefined ? "" : `, for an amount of ${amount}`}?`;
