// What a model is told of a run or a check. It never has a call's arguments or result, or who approved one.
import { formatError } from "../../wasm/base/errors.js";
import type { Diagnostic, Entry, Plan, Result } from "../../wasm/types.js";
import type { Reply } from "./messages.js";

/** Of the value, and of the output, in characters. */
const LONGEST_PART = 20_000;
const MOST_DIAGNOSTICS = 10;

const jsonOf = (data: unknown): string =>
  JSON.stringify(data, (_, each: unknown) =>
    typeof each === "number" && !Number.isFinite(each) ? String(each) : each,
  );

const clipped = (text: string): string =>
  text.length > LONGEST_PART
    ? `${text.slice(0, LONGEST_PART)}... (cut from ${text.length} characters: have the script pick out what you need)`
    : text;

export const refusalOf = (error: string): Reply => ({ text: jsonOf({ status: "not run", error }), isError: true });

export const describeFaults = (found: Diagnostic[]): string =>
  clipped(found.slice(0, MOST_DIAGNOSTICS).map(formatError).join("\n"));

/** By capability, how many calls had each outcome. */
function tallyOf(audit: Entry[]): Record<string, Record<string, number>> {
  const tally = new Map<string, Record<string, number>>();
  for (const { cap, outcome } of audit) {
    const counts = tally.get(cap) ?? {};
    tally.set(cap, { ...counts, [outcome]: (outcome in counts ? counts[outcome] : 0) + 1 });
  }
  return Object.fromEntries(tally);
}

export function replyToRun({ runId: id, value, output, error, audit, waiting, labels }: Result): Reply {
  const shared = { ...(output !== "" && { output: clipped(output) }), labels, calls: tallyOf(audit) };
  if (waiting) {
    const calls = waiting.map(({ cap, line, outcome }) => ({ cap, line, for: outcome ? "its outcome" : "approval" }));
    const next = "Ask the user to decide, with `myxo approvals`. Then call `resume` with this id.";
    return { text: jsonOf({ id, status: "waiting", waiting: calls, next, ...shared }), isError: false, pausedRun: id };
  }
  if (error)
    return { text: jsonOf({ id, status: "failed", error: clipped(formatError(error)), ...shared }), isError: true };
  const text = jsonOf(value);
  const shown = text.length > LONGEST_PART ? { valueStart: clipped(text) } : { value };
  return { text: jsonOf({ id, status: "done", ...shown, ...shared }), isError: false };
}

export function replyToCheck(found: Diagnostic[], plan: Plan | undefined): Reply {
  const ok = found.every(({ severity }) => severity !== "error");
  return {
    text: jsonOf({
      ok,
      ...(found.length > 0 && { faults: describeFaults(found) }),
      plan: plan?.bounds,
      flows: plan?.flows?.filter(({ outcome }) => outcome !== "accepted"),
    }),
    isError: false,
  };
}
