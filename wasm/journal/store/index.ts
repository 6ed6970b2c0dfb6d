// `myxo-wasm/store`: runs, their questions and each account's spending, in a SQLite file that processes can share.
import { aBoolean, aString, requireThat, rule, validate } from "../../base/validate.js";
import { init } from "../../engine/load.js";
import { budgetsOf, leftOf } from "../../fence/budgets.js";
import { plan } from "../../run/check.js";
import { execute } from "../../run/execute.js";
import { underTerms } from "../../run/kept-terms.js";
import type { Script } from "../../run/script.js";
import type {
  Budgets,
  Decision,
  LabelOrigin,
  Language,
  Options,
  Plan,
  Resolution,
  Result,
  RunKeeper,
} from "../../types.js";
import { labelsOfAccount } from "./account-labels.js";
import { isClaimed } from "./claim.js";
import { Database, fromColumn, toColumn } from "./database.js";
import {
  type BudgetLeft,
  type KeptResult,
  ledgerOf,
  type Question,
  rowOf,
  type RunRecord,
  type RunRow,
  type RunSummary,
  scriptIn,
  summaryOf,
} from "./records.js";
import { SpendingTable } from "./spending.js";
import { DEFAULT_ACCOUNT, digestOf, runStored } from "./stored-run.js";

export { RunInUse } from "./claim.js";
export type { BudgetLeft, Question, RunRecord, RunSummary };

interface QuestionRow extends Pick<RunRow, "account" | "claim"> {
  id: number;
  runId: string;
  kind: "approval" | "unknown";
  call: string;
}

const OPEN_QUESTIONS = `SELECT questions.id, account, runs.id AS runId, claim, kind, call
                        FROM questions JOIN runs ON run = key WHERE answer IS NULL`;

/** While its run goes on, a call with no outcome is only in flight. */
const isAskable = ({ kind, claim }: QuestionRow): boolean => kind === "approval" || !isClaimed(claim);

const anything = rule("data", () => true);

export class Store implements RunKeeper {
  readonly #db: Database;

  /** @internal Use `openStore`. */
  constructor(file: string) {
    this.#db = new Database(file);
  }

  /** @internal Pass the store to `execute`. */
  keep(program: string | Script, options: Options): Promise<Result> {
    return runStored(this.#db, program, options);
  }

  /** Goes on with a run, from its own source and `globals`. For one that has ended, it gives the result again. */
  async resume(runId: string, options: Options = {}): Promise<Result> {
    const { source, language, file } = scriptIn(this.#row(runId, options.account));
    return execute(source, { ...options, language, file, store: this, runId });
  }

  /** The calls that wait for a person, oldest first: of every run, or of this one. */
  waiting(run?: { runId: string; account?: string }): Question[] {
    const ofRun = run ? "AND account = ? AND runs.id = ?" : "";
    const values = run ? [run.account ?? DEFAULT_ACCOUNT, run.runId] : [];
    return this.#db
      .rows<QuestionRow>(`${OPEN_QUESTIONS} ${ofRun} ORDER BY questions.id`, ...values)
      .filter(isAskable)
      .map(({ id, account, runId, call }) => ({ id, account, runId, call: fromColumn(call) as Question["call"] }));
  }

  /** Approves or refuses a waiting call, for when its run next goes on. False if no such question is open. */
  decide(id: number, decision: Decision): boolean {
    validate(decision, { approved: aBoolean, by: aString, reason: aString }, "decision");
    requireThat(decision.approved, aBoolean, "decision.approved");
    return this.#answer(id, "approval", decision);
  }

  /** Says what became of a call with an unknown outcome. False if no such question is open. */
  settle(id: number, resolution: Exclude<Resolution, "later">): boolean {
    validate(resolution, { happened: aBoolean, result: anything }, "resolution");
    requireThat(resolution.happened, aBoolean, "resolution.happened");
    return this.#answer(id, "unknown", resolution);
  }

  /** The newest first. `skip` is how many of those to pass over. */
  runs({ limit = 50, skip = 0 } = {}): RunSummary[] {
    const sql = "SELECT account, id, started, status, claim FROM runs ORDER BY key DESC LIMIT ? OFFSET ?";
    return this.#db.rows<RunRow>(sql, limit, skip).map(summaryOf);
  }

  record(runId: string, account = DEFAULT_ACCOUNT): RunRecord {
    const row = this.#row(runId, account);
    const { source, language } = scriptIn(row);
    const result = row.status === "open" ? undefined : (fromColumn(row.result ?? "") as KeptResult);
    return { ...summaryOf(row), source, language, audit: ledgerOf(this.#db, row), result };
  }

  /** @internal The script of a run, if there is one with this id. */
  scriptOf(runId: string, account: string): { source: string; language: Language } | undefined {
    const row = rowOf(this.#db, account, runId);
    return row && scriptIn(row);
  }

  /** @internal The id of a run of this script that is paused or interrupted, if there is one. */
  unfinished(source: string, language: Language, account: string): string | undefined {
    const sql = "SELECT id, claim FROM runs WHERE account = ? AND digest = ? AND status <> 'ended' ORDER BY key";
    return this.#db.rows<RunRow>(sql, account, digestOf(source, language)).find(({ claim }) => !isClaimed(claim))?.id;
  }

  /** A run's plan, under the terms that it keeps. Throws a `MyxoError` if its script doesn't parse. */
  async plan(runId: string, account = DEFAULT_ACCOUNT): Promise<Plan> {
    const { source, language, terms } = scriptIn(this.#row(runId, account));
    await init(undefined, { language });
    const natives = Object.fromEntries(Object.keys(terms.policy).map((name) => [name, () => null]));
    return plan(source, underTerms({ language, natives, store: this, account }, terms));
  }

  /** What an account has left of each of these budgets. */
  left(budgets: Budgets, account = DEFAULT_ACCOUNT): BudgetLeft[] {
    const table = new SpendingTable(this.#db);
    const ofCapability = (capability: string): BudgetLeft[] =>
      budgetsOf(budgets, capability).map((budget) => ({
        capability,
        budget,
        left: leftOf(budget, table.spent(account, capability, budget)),
      }));
    return this.#db.transaction(() => Object.keys(budgets).flatMap(ofCapability));
  }

  /** The same, of the budgets that a run keeps. */
  leftFor(runId: string, account = DEFAULT_ACCOUNT): BudgetLeft[] {
    return this.left(scriptIn(this.#row(runId, account)).terms.budgets, account);
  }

  /** The labels that every run of the account starts with, since an earlier one gave them back. */
  labelsOf(account = DEFAULT_ACCOUNT): LabelOrigin[] {
    return labelsOfAccount(this.#db, account);
  }

  /** The accounts that have any. */
  labelledAccounts(): string[] {
    return this.#db
      .rows<RunSummary>("SELECT DISTINCT account FROM labels ORDER BY account")
      .map(({ account }) => account);
  }

  /** For a person who knows that the model has forgotten what it read, as in a new conversation. */
  clearLabels(account = DEFAULT_ACCOUNT): void {
    this.#db.write("DELETE FROM labels WHERE account = ?", account);
  }

  /** Deletes the ended runs that began before this time, and gives their number. What they spent still counts. */
  prune(before: Date): number {
    return this.#db.write("DELETE FROM runs WHERE status = 'ended' AND started < ?", before.getTime());
  }

  close(): void {
    this.#db.close();
  }

  #row(runId: string, account = DEFAULT_ACCOUNT): RunRow {
    const row = rowOf(this.#db, account, runId);
    if (!row) throw new TypeError(`The account ${account} has no run ${runId}`);
    return row;
  }

  #answer(id: number, kind: QuestionRow["kind"], answer: object): boolean {
    return this.#db.transaction(() => {
      const open = this.#db.rows<QuestionRow>(`${OPEN_QUESTIONS} AND questions.id = ? AND kind = ?`, id, kind);
      return (
        open.some(isAskable) && this.#db.write("UPDATE questions SET answer = ? WHERE id = ?", toColumn(answer), id) > 0
      );
    });
  }
}

/** Opens the file, which it makes if need be, with its folder. Only its owner can read it. */
export function openStore(file: string): Store {
  requireThat(file, aString, "file");
  return new Store(file);
}
