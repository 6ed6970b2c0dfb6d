// `execute` with a `store`: claims the run, new or not, and goes on with it under the terms that it began with.
import { createHash, randomBytes } from "node:crypto";
import { TooMuchData } from "../../engine/bytes.js";
import { loadedEngine } from "../../engine/load.js";
import { executeWith } from "../../run/execute.js";
import { termsOf, tighterTerms, underTerms } from "../../run/kept-terms.js";
import { languageOf, type Script, sourceOf } from "../../run/script.js";
import { DEFAULT_MAX_MEMORY } from "../../run/settings.js";
import type { Approval, Options, Resolution, Result } from "../../types.js";
import { normalized, snapshotOf } from "../fingerprint.js";
import { restore, store } from "../format.js";
import { labelAccount, labelsOfAccount } from "./account-labels.js";
import { isClaimed, newClaim, RENEWAL_MS, RunInUse } from "./claim.js";
import { ClaimedRun } from "./claimed-run.js";
import { type Database, fromColumn } from "./database.js";
import { type KeptResult, type KeptScript, labelsIn, ledgerOf, rowOf, type RunRow, scriptIn } from "./records.js";

export const DEFAULT_ACCOUNT = "default";

export const digestOf = (source: string, language: string): string =>
  createHash("sha256")
    .update(`${language}\n${normalized(source)}`)
    .digest("hex");

function keptScriptOf(program: string | Script, options: Options): KeptScript {
  const language = languageOf(program, options) ?? "myxo";
  return {
    source: loadedEngine().boundSource(sourceOf(program)),
    language,
    file: typeof program === "string" ? options.file : program.file,
    globals: keptGlobalsOf(options),
    terms: termsOf({ ...options, language }),
  };
}

function keptGlobalsOf({ globals, maxMemory = DEFAULT_MAX_MEMORY }: Options): KeptScript["globals"] {
  try {
    return globals && store(snapshotOf(globals, 2 * maxMemory));
  } catch (thrown) {
    if (thrown instanceof TooMuchData) return undefined; // The run ends at once, at `maxMemory`.
    throw thrown;
  }
}

/** A journal only names its run. What the store has of that run is newer, or the same. */
function rowNamedBy(db: Database, account: string, { journal, runId }: Options): RunRow | undefined {
  if (!journal) return runId === undefined ? undefined : rowOf(db, account, runId);
  const row = db.rows<RunRow>("SELECT * FROM runs WHERE call_prefix = ? AND account = ?", journal.runId, account).at(0);
  if (row && (runId === undefined || runId === row.id)) return row;
  throw new TypeError("`journal` is not of this run and account in `store`");
}

/** A run that has ended comes back unclaimed. */
function claim(db: Database, script: KeptScript, options: Options): RunRow {
  const { account = DEFAULT_ACCOUNT } = options;
  const digest = digestOf(script.source, script.language);
  const column = JSON.stringify(newClaim());
  const row = rowNamedBy(db, account, options);
  if (!row) {
    const prefix = randomBytes(16).toString("hex");
    const sql = `INSERT INTO runs (account, id, call_prefix, digest, started, status, claim, script, labels)
                 VALUES (?, ?, ?, ?, ?, 'open', ?, ?, ?) RETURNING *`;
    const values = [account, options.runId ?? prefix, prefix, digest, Date.now(), column, JSON.stringify(script)];
    return db.rows<RunRow>(sql, ...values, JSON.stringify(labelsOfAccount(db, account)))[0];
  }
  if (row.digest !== digest) throw new TypeError(`The run ${row.id} is of another script. Give a new run a new id`);
  labelAccount(db, account, row.id, labelsIn(row));
  if (row.status === "ended") return row;
  if (isClaimed(row.claim)) throw new RunInUse(`The run ${row.id} is going on already. Try again when it has stopped`);
  db.write("UPDATE runs SET status = 'open', claim = ? WHERE key = ?", column, row.key);
  return { ...row, claim: column };
}

function optionsFor(run: ClaimedRun, { globals }: KeptScript, options: Options): Options {
  const { approve, resolve, onJournal } = options;
  return {
    ...options,
    globals: options.globals ?? (globals ? Object.fromEntries(restore(globals) as Map<string, unknown>) : undefined),
    journal: run.loadJournal(),
    approve: (call) => (run.takeAnswer(call) as Approval | undefined) ?? (approve ? approve(call) : "later"),
    resolve: (call) => (run.takeAnswer(call) as Resolution | undefined) ?? (resolve ? resolve(call) : "later"),
    onJournal(journal, added) {
      run.save(journal, added);
      return onJournal?.(journal, added);
    },
  };
}

export async function runStored(db: Database, program: string | Script, options: Options): Promise<Result> {
  const now = keptScriptOf(program, options);
  const [row, kept, terms] = db.transaction(() => {
    const claimed = claim(db, now, options);
    const script = scriptIn(claimed);
    return [claimed, script, tighterTerms(script.terms, now.terms)] as const;
  });
  if (row.status === "ended")
    return { ...(fromColumn(row.result ?? "") as KeptResult), audit: ledgerOf(db, row), runId: row.id } as Result;

  const run = new ClaimedRun(db, row, terms.budgets);
  const renewal = setInterval(() => {
    try {
      run.renew();
    } catch {
      // The run's next save meets the same fault, and ends it.
    }
  }, RENEWAL_MS).unref();
  let result: Result | undefined;
  try {
    result = await executeWith(program, underTerms(optionsFor(run, kept, options), terms), run);
  } finally {
    clearInterval(renewal);
    // After a mismatch the run can still go on, once the host's options are as they were.
    run.finish(result?.error?.code === "journal-mismatch" ? undefined : result);
  }
  if (!options.record && !options.journal && !options.onJournal) delete result.journal;
  return { ...result, runId: row.id };
}
