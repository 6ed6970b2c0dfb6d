// What a gate is, and how it reports. A gate stops at its first problem by throwing.
import type { Candidate } from "../../wasm/lc/types.js";

/** Told the name of a candidate's file just before its code runs. */
export type OnRunning = (file: string) => void;

/** Resolves to what passed. */
export type Gate = (candidate: Candidate, onRunning: OnRunning) => Promise<string>;

/** The candidate is at fault, and the message says how to repair it. */
export class Failure extends Error {}

/** The candidate can't be judged, through no fault of its own. */
export class Undecided extends Error {}

export const shorten = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;

/** Text that a candidate chose goes into the next prompt, so it is short, on one line, and plainly data. */
export const quote = (text: string): string => JSON.stringify(shorten(text, 200));
