// Opens a run's journal: a new one, or the one that the run resumes.
import type { Engine } from "../engine/load.js";
import { firstHashOf, hashOf, type Inputs } from "./fingerprint.js";
import { entriesOf, type Entry, JOURNAL_VERSION } from "./format.js";
import { keyOrderOf, withKeyOrder } from "./key-order.js";
import { Recorder } from "./recorder.js";
import type { Journal, Options } from "../types.js";

export interface Recording {
  recorder: Recorder;
  /** With their keys in the order that the recorded run had. Undefined if the journal is for other inputs. */
  globals: unknown;
}

/** What a journal of these inputs starts with. */
export function firstEntriesOf({ globals }: Inputs): Entry[] {
  const order = keyOrderOf(globals);
  return order ? [{ type: "keyOrder", ...order }] : [];
}

function globalsFor(
  engine: Engine,
  { version, hash }: Journal,
  [first]: Entry[] | [undefined],
  inputs: Inputs,
): unknown {
  if (version === 1) return hash === firstHashOf(engine, inputs) ? inputs.globals : undefined;
  if (hash !== hashOf(engine, inputs)) return undefined;
  return withKeyOrder(inputs.globals, first?.type === "keyOrder" ? first : undefined);
}

export function startRecording(
  engine: Engine,
  { journal, onJournal, seed }: Pick<Options, "journal" | "onJournal"> & { seed: number },
  runId: string,
  inputs: Inputs,
): Recording {
  if (!journal) {
    const header = { version: JOURNAL_VERSION, runId, seed, hash: hashOf(engine, inputs) };
    return { recorder: new Recorder(header, firstEntriesOf(inputs), 0, onJournal), globals: inputs.globals };
  }
  // The header stays as it is, old or not, since an append-only store writes it once.
  const header = { version: journal.version, runId, seed, hash: journal.hash };
  const entries = entriesOf(journal);
  const globals = globalsFor(engine, journal, entries, inputs);
  return { recorder: new Recorder(header, entries, entries.length, onJournal), globals };
}

/** Adds what a host with an old journal needs to know to the reason why a run doesn't match it. */
export const explainMismatch = (reason: string, journal: Journal | undefined): string =>
  journal?.version === 1
    ? `${reason}. Release 0.1.0 recorded this journal: CHANGELOG.md lists the operators and builtins corrected since, and how \`migrate\` upgrades a journal`
    : reason;
