// What a gate is, and how it reports. A gate stops at its first problem by throwing.
import type { GateCandidate } from "./protocol.js";

/** Told the name of a candidate's file just before its code runs. */
export type OnRunning = (file: string) => void;

/** A gate keeps it up to date, so that a failing candidate can be ranked. */
export interface Tally {
  passed: number;
  total: number;
}

/** Resolves to what passed. */
export type Gate = (candidate: GateCandidate, onRunning: OnRunning, tally: Tally) => Promise<string>;

/** The candidate is at fault, and the message says how to repair it. */
export class Failure extends Error {}

/** The candidate can't be judged, through no fault of its own. */
export class Undecided extends Error {}

export const shorten = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;

/** Text that a candidate chose goes into the next prompt, so it is short, on one line, and plainly data. */
export const quote = (text: string): string => JSON.stringify(shorten(text, 200));

const MOST_FAILURES_SHOWN = 4;

export const testsFailed = (failures: string[], count: number): string =>
  [`${failures.length} of ${count} tests failed.`, ...failures.slice(0, MOST_FAILURES_SHOWN)].join("\n");

/** What traced JavaScript calls, with a line's number. */
export const TRACER = "$ran";

const MOST_LINES_SHOWN = 20;

/** A sentence to follow a failure, or nothing. `ran` has each line once, and `last` is where it ended. */
export function linesThatRan(source: string, ran: ReadonlySet<number>, last: number): string {
  const code = source.split("\n").at(last - 1);
  if (ran.size === 0 || code === undefined) return "";
  const shown = [...ran].sort((a, b) => a - b).slice(0, MOST_LINES_SHOWN);
  return ` Lines that ran: ${shown.join(", ")}, ending at line ${last}, ${quote(shorten(code.trim(), 60))}.`;
}

/** A path that starts with `./` or `../` is relative to the file `from`, and any other to the checkout. */
export function resolvePath(from: string, wanted: string): string {
  const parts = /^\.\.?\//.test(wanted) ? from.split("/").slice(0, -1) : [];
  for (const part of wanted.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}
