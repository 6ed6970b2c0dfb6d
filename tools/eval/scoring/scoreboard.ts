// Sums records up, for the terminal and the page, and compares a run with a baseline.
import type { ErrorClass } from "./judge.js";
import { type EvalRecord, type Outcome, runKey, type RunIdentity, setUpKey } from "./records.js";
import { BUCKETS, type TaskSet } from "../tasks/task.js";
import { hasTwin, setOf, TASKS, tasksIn } from "../tasks/index.js";

export interface Run extends RunIdentity {
  set: TaskSet;
  /** The latest for each task, in the tasks' order. */
  records: EvalRecord[];
}

export interface Tally {
  passed: number;
  of: number;
}

export type Stage = "firstTry" | "afterRepair";

type TuningBucket = (typeof BUCKETS)[number];

export const ENDINGS = ["passed", "wrong result", "error", "syntax error", "no script"] as const;
export type Ending = (typeof ENDINGS)[number];

const ENDING_OF: Partial<Record<ErrorClass, Ending>> = {
  truncated: "no script",
  empty: "no script",
  syntax: "syntax error",
  runtime: "error",
  fence: "error",
  limit: "error",
};

const endingOf = ({ passed, error }: Outcome): Ending =>
  passed ? "passed" : ((error && ENDING_OF[error]) ?? "wrong result");

/** A run at one stage. A run with repairs has two rows, since its first tries are a run without. */
export interface Row {
  run: Run;
  stage: Stage;
  /** Such as "grammar + repair". */
  method: string;
  total: Tally;
  /** Over the tasks that have a Python twin. */
  twinned: Tally;
  buckets: Record<TuningBucket, Tally>;
  endings: Record<Ending, number>;
  /** Of the replies that were not cut short, those that parse. */
  parsed: Tally;
  /** How many of the language's tasks have no result yet. */
  missing: number;
}

export function runsIn(records: readonly EvalRecord[]): Run[] {
  const runs = new Map<string, { identity: RunIdentity; byTask: Map<string, EvalRecord> }>();
  for (const record of records) {
    const { model, settings, suite, prompt } = record;
    const run = runs.get(runKey(record)) ?? {
      identity: { model, settings, suite, prompt },
      byTask: new Map<string, EvalRecord>(),
    };
    runs.set(runKey(record), run);
    // A file of older results may be added after newer ones.
    const isOlder = Date.parse(record.time) < Date.parse(run.byTask.get(record.task)?.time ?? "");
    if (!isOlder) run.byTask.set(record.task, record);
  }
  return [...runs.values()].map(({ identity, byTask }) => {
    const tasks = TASKS.filter(({ id }) => byTask.has(id));
    return {
      ...identity,
      set: tasks.length > 0 ? setOf(tasks[0]) : "tuning",
      records: tasks.flatMap(({ id }) => byTask.get(id) ?? []),
    };
  });
}

const pythonOf = ({ isFenced }: RunIdentity["settings"]): string => (isFenced ? "fenced Python" : "Python");

function methodOf({ settings }: Run, stage: Stage): string {
  const start = settings.language === "python" ? pythonOf(settings) : settings.grammar ? "grammar" : "prompt";
  return stage === "afterRepair" ? `${start} + repair` : start === "prompt" ? "prompt only" : start;
}

function rowOf(run: Run, stage: Stage): Row {
  const tally = (tasks: readonly { id: string }[]): Tally => {
    const records = run.records.filter((record) => tasks.some(({ id }) => id === record.task));
    return { passed: records.filter((record) => record[stage].passed).length, of: records.length };
  };
  const finished = run.records
    .flatMap(({ attempts }) => (stage === "firstTry" ? attempts.slice(0, 1) : attempts))
    .filter(({ truncated }) => !truncated);
  const buckets = BUCKETS.map((bucket) => [bucket, tally(TASKS.filter((task) => task.bucket === bucket))]);
  const endings = ENDINGS.map((ending) => [
    ending,
    run.records.filter((record) => endingOf(record[stage]) === ending).length,
  ]);
  return {
    run,
    stage,
    method: methodOf(run, stage),
    total: tally(TASKS),
    twinned: tally(TASKS.filter(hasTwin)),
    buckets: Object.fromEntries(buckets) as Record<TuningBucket, Tally>,
    endings: Object.fromEntries(endings) as Record<Ending, number>,
    parsed: { passed: finished.filter(({ parses }) => parses).length, of: finished.length },
    missing: tasksIn(run.settings.language, run.set).length - run.records.length,
  };
}

export const rowsOf = (run: Run): Row[] =>
  run.settings.maxRepairs > 0 ? [rowOf(run, "firstTry"), rowOf(run, "afterRepair")] : [rowOf(run, "firstTry")];

/** The rows of several runs of one model. Where two would have one label, each adds the settings in which they differ. */
export function labelledRowsOf(runs: readonly Run[]): Row[] {
  const rows = runs.flatMap(rowsOf);
  const partsOf = ({ run }: Row): string[] => [...settingsOf(run).split(", "), `tasks ${run.suite}`];
  return rows.map((row) => {
    const namesakes = rows.filter(({ method }) => method === row.method).map(partsOf);
    const own = partsOf(row).filter((part) => !namesakes.every((parts) => parts.includes(part)));
    return own.length > 0 ? { ...row, method: `${row.method} (${own.join(", ")})` } : row;
  });
}

export const fraction = ({ passed, of }: Tally): string => (of === 0 ? "–" : `${passed}/${of}`);

interface Column {
  title: string;
  of: (row: Row) => Tally;
}

const PASSED: Column = { title: "passed", of: (row) => row.total };
const PARSED: Column = { title: "parsed", of: (row) => row.parsed };

/** Each set's table has these columns after the model and the method. */
export const COLUMNS: Record<TaskSet, readonly Column[]> = {
  "held-out": [PASSED, PARSED],
  tuning: [
    PASSED,
    ...BUCKETS.map((bucket) => ({ title: bucket, of: (row: Row) => row.buckets[bucket] })),
    { title: "twinned", of: (row) => row.twinned },
    PARSED,
  ],
};

export function settingsOf({ settings, prompt }: RunIdentity): string {
  const { language, grammar, isShort, maxRepairs, maxTokens, temperature, seed } = settings;
  const how = language === "python" ? pythonOf(settings) : grammar ? "grammar" : "no grammar";
  return `${how}, repairs ${maxRepairs}, max tokens ${maxTokens}, temperature ${temperature}, seed ${seed}, ${isShort ? "short " : ""}prompt ${prompt}`;
}

export function verdictOf({ firstTry, afterRepair }: EvalRecord): string {
  if (afterRepair.passed) return firstTry.passed ? "passed" : `passed after repair (${firstTry.error})`;
  return `failed (${afterRepair.error})`;
}

/** The latest run of this model with these settings, whatever its prompt was: a changed prompt is what gets compared. */
export const latestLike = (run: Omit<Run, "records">, runs: readonly Run[]): Run | undefined =>
  runs.findLast((other) => other.set === run.set && setUpKey(other) === setUpKey(run));

/** The tasks that passed in the baseline, and that now fail at that stage or have no result. */
export function regressions(run: Run, baseline: Run): { task: string; reason: string }[] {
  return baseline.records.flatMap((before) => {
    const now = run.records.find(({ task }) => task === before.task);
    const isWorse = (stage: Stage): boolean => before[stage].passed && !now?.[stage].passed;
    if (!isWorse("firstTry") && !isWorse("afterRepair")) return [];
    return {
      task: before.task,
      reason: `it had ${verdictOf(before)}, and now has ${now ? verdictOf(now) : "no result"}`,
    };
  });
}
