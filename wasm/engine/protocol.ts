// The messages to the engine that carry a host's data, which follows them in the wire format.
import { isPlain } from "../base/validate.js";
import type { HostValue, Options } from "../types.js";
import type { ByteWriter } from "./bytes.js";
import { type CallOutcome, type Request, type Stop, writeStop, writeTimedAnswer } from "./engine-messages.generated.js";
import { writeValue } from "./wire.js";

/** Each outcome that a journal can have, and what the engine is told of it. */
const OUTCOMES = {
  returned: "returned",
  threw: "threw",
  notPerformed: "notPerformed",
  unknown: "unknown",
  timedOut: "unknown",
  tooLarge: "unknown",
  /** Only in journals of version 1, whose runs went on after a result that could not cross. */
  unreadable: "unknown",
  notData: "notData",
  declined: "notApproved",
  badArguments: "badArguments",
  unsafeRepeat: "unsafeRepeat",
  overBudget: "overBudget",
  unaccepted: "unaccepted",
} satisfies Record<string, CallOutcome>;

export const isOutcome = (name: unknown): boolean => typeof name === "string" && Object.hasOwn(OUTCOMES, name);

/** The host's answer to a request. Journals store these names. */
export interface Answer {
  to: Request;
  id: number;
  outcome: keyof typeof OUTCOMES;
  /** What was asked for if it `returned`, and otherwise a message. */
  value: HostValue;
  ms: number;
  /** The ledger doesn't keep this result, so the run is not charged for that. */
  isDropped?: boolean;
}

/** When an answer takes effect: see `Timing` in core/myxo/host/run.h. */
export interface Timing {
  at: number;
  order: number;
}

/** Follows a run's options, and returns where its value starts. The names are taken as they are, even `toJSON`. */
export function writeGlobals(out: ByteWriter, globals: Options["globals"] | Map<string, unknown>): number {
  const start = out.beginSized();
  if (globals) {
    const crossesAsItIs = globals instanceof Map || (isPlain(globals) && !("toJSON" in globals));
    writeValue(out, crossesAsItIs ? globals : new Map(Object.entries(globals)), "globals", true);
  }
  out.endSized(start);
  return start;
}

/** Each reply opens with a flag that says whether it is a stop. Returns where the answer's value starts. */
export function writeAnswerReply(
  out: ByteWriter,
  { to, id, outcome, value, isDropped = false }: Answer,
  { at, order }: Timing,
): number {
  out.flag(false);
  writeTimedAnswer(out, { to, id, outcome: OUTCOMES[outcome], isDropped, at, order });
  const start = out.beginSized();
  writeValue(out, value, "its result", to !== "call");
  out.endSized(start);
  return start;
}

export function writeStopReply(out: ByteWriter, stop: Stop): void {
  out.flag(true);
  writeStop(out, stop);
}
