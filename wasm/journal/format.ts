// The journal's stored format. Users keep journals, so a released version must be read the same way for ever: add a
// version rather than change one. docs/embedding.md describes it.
import type { KeyOrder } from "./key-order.js";
import { type Answer, isOutcome } from "../engine/protocol.js";
import type { Decision, Journal } from "../types.js";
import { isRecord } from "../base/validate.js";
import { MAX_DEPTH } from "../engine/wire.js";

export const JOURNAL_VERSION = 2;

/**
 * A value as JSON that survives any store. JSON has no NaN, Infinity or -0, and stores reorder keys, so every object
 * here is a tag: a number's text, or a mesh's keys and values by turns.
 */
export type Stored = null | boolean | number | string | Stored[] | { number: string } | { mesh: Stored[] };

/** Only for a call that the fence allowed. Version 1 has none of these. */
export interface CallTerms {
  /** Whether it had to wait for approval. If not, it may have been made as soon as its request was saved. */
  confirm?: boolean;
  /** The call whose `callId` it shares. */
  repeats?: number;
  labels?: string[];
}

/** Something that the run asked of its host. `about` is what a replay must ask too. */
export interface RequestEntry extends CallTerms {
  type: "request";
  to: Answer["to"];
  id: number;
  about: Stored;
  time: number;
}

/** After `approval` or `attempt` a call may have been made. After `withheld` it is known not to have been. */
export interface ProgressEntry {
  type: "approval" | "attempt" | "withheld";
  id: number;
}

/** The order of the keys in `globals`, unless that was sorted. It comes first. */
export interface KeyOrderEntry extends KeyOrder {
  type: "keyOrder";
}

export interface AnswerEntry extends Omit<Answer, "value"> {
  type: "answer";
  /** How often the script had gone on after a wait when this came. It places the answer among the fibers' turns. */
  at: number;
  value: Stored;
}

/** The run reached its end, so no timer that was still set had fired. Only a run that read the clock needs it. */
export interface EndEntry {
  type: "end";
}

/** What `approve` said of a call, if it said more than yes or no. */
export interface DecisionEntry {
  type: "decision";
  id: number;
  decision: Decision;
}

export type Entry = DecisionEntry | KeyOrderEntry | RequestEntry | ProgressEntry | AnswerEntry | EndEntry;

/** Takes data that has crossed from the engine, with meshes as plain objects or as Maps. */
export function store(value: unknown): Stored {
  if (typeof value === "number") {
    if (Object.is(value, -0)) return { number: "-0" };
    return Number.isFinite(value) ? value : { number: String(value) };
  }
  if (typeof value !== "object" || value === null) return (value ?? null) as Stored;
  if (Array.isArray(value)) return value.map(store);
  const entries = value instanceof Map ? [...(value as Map<string, unknown>)] : Object.entries(value);
  // At its exact size: an array that grows keeps spare room, and a journal holds a great many of these.
  const mesh = new Array<Stored>(2 * entries.length);
  for (const [i, [key, item]] of entries.entries()) {
    mesh[2 * i] = key;
    mesh[2 * i + 1] = store(item);
  }
  return { mesh };
}

export function restore(stored: Stored): unknown {
  if (typeof stored !== "object" || stored === null) return stored;
  if (Array.isArray(stored)) return stored.map(restore);
  if ("number" in stored) return Number(stored.number);
  const mesh = new Map<unknown, unknown>();
  for (let i = 0; i < stored.mesh.length; i += 2) mesh.set(stored.mesh[i], restore(stored.mesh[i + 1] ?? null));
  return mesh;
}

export const hex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

const hasFields = (given: unknown, fields: Record<string, string>): given is Record<string, unknown> =>
  isRecord(given) && Object.entries(fields).every(([name, type]) => typeof given[name] === type);

/** `depth` is how many containers may yet nest. */
function isStored(given: unknown, depth: number): boolean {
  const fits = (item: unknown): boolean => isStored(item, depth - 1);
  if (Array.isArray(given)) return depth > 0 && given.every(fits);
  if (!isRecord(given)) return given === null || ["boolean", "number", "string"].includes(typeof given);
  if ("number" in given) return typeof given.number === "string";
  const { mesh } = given;
  return depth > 0 && Array.isArray(mesh) && mesh.every((item, i) => (i % 2 === 0 ? isText(item) : fits(item)));
}

const isText = (given: unknown): boolean => typeof given === "string";
const isPresent = (given: unknown): boolean => given !== undefined;
const isFigure = (given: unknown): boolean => typeof given === "number" && given >= 0 && given < 2 ** 62;
const areCounts = (given: unknown): boolean =>
  Array.isArray(given) && given.every((item) => Number.isInteger(item) && isFigure(item));
const areLines = (given: unknown): boolean => Array.isArray(given) && given.every(isText);
const startsWith =
  (...items: ((item: unknown) => boolean)[]) =>
  (given: unknown) =>
    Array.isArray(given) && isStored(given, MAX_DEPTH + 1) && items.every((fits, i) => fits(given[i]));

/** What the engine takes for granted of each kind of answer that `returned`. */
const RESULTS: Record<Answer["to"], (value: unknown) => boolean> = {
  call: (value) => isStored(value, MAX_DEPTH),
  load: startsWith(isText, isText),
  clock: isFigure,
  task: startsWith(isText, isFigure, isFigure, isFigure, areLines, isText, isText, isText, isPresent),
};

function isEntry(given: unknown): boolean {
  if (isRecord(given) && given.type === "end") return true;
  if (isRecord(given) && given.type === "keyOrder")
    return areCounts(given.meshes) && Array.isArray(given.orders) && given.orders.every(areCounts);
  if (!hasFields(given, { type: "string", id: "number" })) return false;
  if (given.type === "decision") return hasFields(given.decision, { approved: "boolean" });
  if (given.type === "approval" || given.type === "attempt" || given.type === "withheld") return true;
  if (typeof given.to !== "string" || !Object.hasOwn(RESULTS, given.to)) return false;
  // A call's arguments stand in a list, inside another.
  if (given.type === "request")
    return areLines(given.labels ?? []) && isFigure(given.time) && isStored(given.about, MAX_DEPTH + 2);
  if (given.type !== "answer" || !isFigure(given.at) || !isFigure(given.ms) || !isOutcome(given.outcome)) return false;
  return given.outcome === "returned"
    ? RESULTS[given.to as Answer["to"]](given.value)
    : isText(given.value) && given.to !== "clock";
}

/** All but its entries. */
export const isJournal = (given: unknown): boolean =>
  hasFields(given, { version: "number", runId: "string", seed: "number", hash: "string" }) &&
  Array.isArray(given.entries);

/** A journal is trusted, so this only catches what was cut or mangled in storage. */
export function entriesOf(journal: Journal): Entry[] {
  if (journal.version !== 1 && journal.version !== JOURNAL_VERSION) {
    throw new TypeError(
      `\`journal\` has version ${String(journal.version)}, but this release reads 1 and ${String(JOURNAL_VERSION)}`,
    );
  }
  const entries = [...(journal.entries as Entry[])];
  const broken = entries.findIndex((entry) => !isEntry(entry));
  if (broken >= 0) throw new TypeError(`\`journal.entries[${String(broken)}]\` is not a journal entry`);
  return entries;
}
