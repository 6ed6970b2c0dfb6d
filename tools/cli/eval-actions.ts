// What `myxo eval` does: scores the references or a model, shows a scoreboard, and holds results against a baseline.
import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { promptSizeOf } from "../../wasm/ai/write/write.js";
import { DEFAULT_SETTINGS } from "../eval/defaults.js";
import { evaluate, identify, tasksLeft } from "../eval/evaluate.js";
import { type Runner, score } from "../eval/scoring/judge.js";
import { fencedPythonRunner, myxoRunner } from "../eval/scoring/myxo-runner.js";
import { pythonInNode } from "../eval/python/node.js";
import { type EvalRecord, runKey } from "../eval/scoring/records.js";
import { latestLike, regressions, type Run, runsIn, settingsOf, verdictOf } from "../eval/scoring/scoreboard.js";
import { BUCKETS, HELD_OUT, type Language, type Task, TASK_SETS, type TaskSet } from "../eval/tasks/task.js";
import { hasTwin, setOf, TASKS, tasksIn } from "../eval/tasks/index.js";
import { openResults, readRecords, scoreboardText } from "./eval-results.js";
import type { WritingFlags } from "./model-flags.js";
import { loadChosen } from "./models.js";
import { note, say } from "./terminal.js";

interface EvalFlags extends WritingFlags {
  ref?: boolean;
  results: string;
  baseline?: string;
  python?: boolean;
  fenced?: boolean;
  jobs: number;
}

const NO_PYTHON = "the Python twins need an optional package: npm install pyodide";

/** From dist/tools/cli. The package ships both folders. */
const REFERENCES: Record<Language, (id: string) => URL> = {
  myxo: (id) => new URL(`../../../tools/eval/solutions/${id}.myx`, import.meta.url),
  python: (id) => new URL(`../../../tools/eval/twins/${id}.py`, import.meta.url),
};

function tasksNamed(names: string[], language: Language): readonly Task[] {
  if (names.length === 0) return tasksIn(language, "tuning");
  const tasks = TASK_SETS.flatMap((set) => tasksIn(language, set));
  const isNamed = (name: string) => (task: Task) => task.id === name || task.bucket === name;
  const unknown = names.find((name) => !tasks.some(isNamed(name)));
  if (unknown !== undefined) {
    const known = [...BUCKETS, HELD_OUT, ...TASKS.map(({ id }) => id)].filter((name) => tasks.some(isNamed(name)));
    throw new Error(
      `there is no ${language === "python" ? "Python twin" : "task"} or bucket "${unknown}". There are: ${known.join(", ")}`,
    );
  }
  return tasks.filter((task) => names.some((name) => isNamed(name)(task)));
}

async function scoreReferences(tasks: readonly Task[], runner: Runner): Promise<boolean> {
  let passed = 0;
  for (const task of tasks) {
    const error = await score(runner, readFileSync(REFERENCES[runner.language](task.id), "utf8"), task);
    if (error) say(`${task.id}: ${error}`);
    else passed++;
  }
  say(`${runner.language === "myxo" ? "Myxo" : "Python"} references: ${passed} of ${tasks.length}`);
  return passed === tasks.length;
}

async function runReferences(
  tasks: readonly Task[],
  onlyPython: boolean,
  python: Runner | undefined,
): Promise<boolean> {
  const isMyxoRight = onlyPython || (await scoreReferences(tasks, myxoRunner));
  const twins = tasks.filter(hasTwin);
  if (twins.length === 0) return isMyxoRight;
  if (python) return (await scoreReferences(twins, python)) && isMyxoRight;
  note(`Skipped: ${NO_PYTHON}`);
  return isMyxoRight;
}

/** Having nothing to compare with is an error, or the comparison could never fail. */
function requireBaseline(run: Omit<Run, "records">, file: string): Run {
  const runs = runsIn(readRecords(file));
  const baseline = latestLike(run, runs);
  if (baseline) return baseline;
  const others = runs.map((other) => `\n  ${other.model} (${settingsOf(other)})`);
  throw new Error(`${file} has no run of ${run.model} (${settingsOf(run)}). It has:${others.join("") || " none"}`);
}

function holdsUp(run: Run, baseline: Run, tasks: readonly Task[]): boolean {
  const faults = regressions(run, baseline).filter(({ task }) => tasks.some(({ id }) => id === task));
  for (const { task, reason } of faults) say(`Regression in ${task}: ${reason}`);
  if (faults.length === 0) say(`No regression for ${run.model} (${settingsOf(run)}).`);
  return faults.length === 0;
}

function showResults(tasks: readonly Task[], flags: EvalFlags): boolean {
  const runs = runsIn(readRecords(flags.results));
  if (runs.length === 0) throw new Error(`${flags.results} has no results`);
  say(scoreboardText(runs));
  const { baseline } = flags;
  if (baseline === undefined) return true;
  const latest = runs.filter((run) => latestLike(run, runs) === run);
  return latest.map((run) => holdsUp(run, requireBaseline(run, baseline), tasks)).every(Boolean);
}

/** The held-out set has its own defaults, which stand unless a flag was given. */
function samplingOf(set: TaskSet, command: Command): (typeof DEFAULT_SETTINGS)["tuning"] {
  const given = (flag: string) =>
    command.getOptionValueSource(flag) === "default" ? undefined : (command.getOptionValue(flag) as number);
  const usual = DEFAULT_SETTINGS[set];
  return {
    maxRepairs: given("repairs") ?? usual.maxRepairs,
    maxTokens: given("maxTokens") ?? usual.maxTokens,
    temperature: given("temperature") ?? usual.temperature,
    seed: given("seed") ?? usual.seed,
  };
}

async function runModel(tasks: readonly Task[], runner: Runner, flags: EvalFlags, command: Command): Promise<boolean> {
  const set = setOf(tasks[0]);
  if (tasks.some((task) => setOf(task) !== set))
    throw new Error("the held-out tasks are scored apart from the others. Name tasks of one set");
  const { info, model } = await loadChosen(flags);
  const { language, isFenced } = runner;
  const { jobs, prompt } = flags;
  const isShort = (language === "myxo" || isFenced === true) && promptSizeOf({ model, prompt }) === "short";
  const grammar = language === "myxo" && flags.grammar && model.supportsGrammar;
  // The display name, since llama-server's id can be a path on this machine.
  const run = await identify(
    info.displayName,
    { language, grammar, isShort, isFenced, ...samplingOf(set, command) },
    set,
  );
  const baseline = flags.baseline === undefined ? undefined : requireBaseline({ ...run, set }, flags.baseline);

  const results = openResults(flags.results);
  const left = tasksLeft(tasks, run, results.records);
  let done = tasks.length - left.length;
  note(`${run.model} (${settingsOf(run)}): ${left.length} to run, ${done} already in ${flags.results}`);
  const onRecord = (record: EvalRecord): void => {
    results.add(record);
    note(`[${++done}/${tasks.length}] ${record.task}: ${verdictOf(record)}`);
  };
  // Ctrl-C needs no handler: each result is on disk as soon as it is known.
  await evaluate({ run, tasks: left, model, runner, jobs, onRecord, signal: new AbortController().signal });

  const runs = runsIn(results.records);
  say(scoreboardText(runs));
  return (
    !baseline || runs.filter((each) => runKey(each) === runKey(run)).every((each) => holdsUp(each, baseline, tasks))
  );
}

export async function evalCommand(names: string[], flags: EvalFlags, command: Command): Promise<boolean> {
  const tasks = tasksNamed(names, flags.python ? "python" : "myxo");
  if (!flags.ref && flags.endpoint === undefined) return showResults(tasks, flags);
  using pyodide = pythonInNode();
  const python = flags.fenced ? fencedPythonRunner : pyodide;
  const runner = flags.python ? python : myxoRunner;
  if (!runner) throw new Error(NO_PYTHON);
  return await (flags.ref ? runReferences(tasks, runner === python, python) : runModel(tasks, runner, flags, command));
}
