// The upgrade step from Myxo 1.5, for source and for the journals of its runs.
import { init, loadedEngine } from "../engine/load.js";
import { MyxoError } from "../base/errors.js";
import { firstHashOf, hashOf, snapshotOf } from "../journal/fingerprint.js";
import { entriesOf, type Entry, isJournal, JOURNAL_VERSION } from "../journal/format.js";
import { firstEntriesOf } from "../journal/recording.js";
import type { Diagnostic, Journal, Options } from "../types.js";
import { aRecord, aString, requireThat, rule, type Rules, validate } from "../base/validate.js";
import { type FormatOptions, formatRules, reformat } from "./format.js";

export interface MigrateOptions extends FormatOptions {
  /** A journal that release 0.1.0 recorded for this source. */
  journal?: Journal;
  /** Those that the journal was recorded with. */
  globals?: Options["globals"];
  /** The source that the journal is to resume with, if you had to correct the upgraded one. */
  corrected?: string;
}

export interface Migration {
  /** Formatted, unless a note is an error: then that must be put right first. */
  source: string;
  /** What may act differently now. They point into the 1.5 source, or with a `file` into a module in the journal. */
  notes: Diagnostic[];
  /** If one was given: the same run's, for the new source. */
  journal?: Journal;
}

const rules: Rules<MigrateOptions> = {
  ...formatRules,
  journal: rule("the `journal` of an earlier result", isJournal),
  globals: aRecord,
  corrected: aString,
};

/** A journal holds the source of each module that its run wove. Their notes are added to `notes`. */
async function withModulesUpgraded(entries: Entry[], notes: Diagnostic[]): Promise<Entry[]> {
  const upgraded = [...entries];
  for (const [i, entry] of entries.entries()) {
    if (entry.type !== "answer" || entry.to !== "load" || entry.outcome !== "returned") continue;
    const [file, source] = entry.value as [string, string];
    try {
      const module = await reformat(source, { file }, true);
      notes.push(...module.notes);
      upgraded[i] = { ...entry, value: [file, module.source] };
    } catch (thrown) {
      if (!(thrown instanceof MyxoError)) throw thrown; // It didn't parse in the recorded run either.
    }
  }
  return upgraded;
}

async function migrateRun(source: string, journal: Journal, options: MigrateOptions): Promise<Migration> {
  await init();
  const recorded = { source, globals: snapshotOf(options.globals) };
  const language = ["1.5", "2.0"].find((each) => journal.hash === firstHashOf(loadedEngine(), recorded, each));
  if (journal.version !== 1 || language === undefined) {
    throw new TypeError("`journal` must be one that release 0.1.0 recorded, for this source and these `globals`");
  }
  const isOld = language === "1.5";
  const { source: rewritten, notes } = isOld ? await reformat(source, options, true) : { source, notes: [] };
  const entries = isOld ? await withModulesUpgraded(entriesOf(journal), notes) : entriesOf(journal);

  const inputs = { ...recorded, source: options.corrected ?? rewritten };
  const header = {
    version: JOURNAL_VERSION,
    runId: journal.runId,
    seed: journal.seed,
    hash: hashOf(loadedEngine(), inputs),
  };
  return { source: inputs.source, notes, journal: { ...header, entries: [...firstEntriesOf(inputs), ...entries] } };
}

/** Rewrites 1.5 source so that it means the same today. Rejects with a `MyxoError` if it doesn't parse as 1.5. */
export async function migrate(source: string, options: MigrateOptions = {}): Promise<Migration> {
  requireThat(source, aString, "source");
  validate(options, rules);
  return options.journal ? migrateRun(source, options.journal, options) : reformat(source, options, true);
}
