// Has a model write or fix a script: generate, judge, and feed the errors back, a bounded number of times.
import { formatError, type MyxoError } from "../../base/errors.js";
import { generateUnlessLooping, scriptLoops } from "../models/looping.js";
import type { GenerateRequest, Message } from "../models/types.js";
import type { Diagnostic, Options, ScriptError } from "../../types.js";
import {
  aBoolean,
  aFunction,
  aRecord,
  aString,
  isRecord,
  requireThat,
  rule,
  type Rules,
  validate,
} from "../../base/validate.js";
import { codeBlock } from "../models/markdown.js";
import { findScript, type FoundScript, scriptUnderGrammar } from "./script-in-reply.js";
import { dryRun } from "./dry-run.js";
import { grammarOf } from "./grammar.js";
import { type Host, hostOf } from "./host.js";
import { cutOff, judge, problemOf, type Standard, syntaxErrorIn, type Verdict } from "./judge.js";
import { lesson } from "./lesson.js";
import { describeHost } from "./prompt.js";
import { myxoOf } from "./reply.js";
import { validateStandIns } from "./stand-ins.js";
import { nextTurn } from "./repair.js";
import { defused } from "../../editor/shapes.js";
import { USUAL } from "./defaults.js";
import type { Attempt, PromptSize, WriteOptions, WriteUsage, Written } from "./types.js";

/** The default `maxTokens` for a model whose reasoning has used up the usual one. */
const USUAL_FOR_REASONING = 8192;

const aWholeNumber = (least: number) =>
  rule(`a whole number of ${least} or more`, (value) => Number.isSafeInteger(value) && Number(value) >= least);

const rules: Rules<Omit<WriteOptions, Exclude<keyof Options, "tests">>> = {
  model: rule("a loaded Model", (model) => isRecord(model) && typeof model.generate === "function"),
  grammar: aBoolean,
  prompt: rule('"short" or "full"', (size) => size === "short" || size === "full"),
  maxRepairs: aWholeNumber(0),
  maxTokens: aWholeNumber(1),
  temperature: rule("a finite number of 0 or more", (value) => Number.isFinite(value) && Number(value) >= 0),
  tests: rule("a string of code, or a function", (tests) => typeof tests === "string" || typeof tests === "function"),
  standIns: aRecord,
  onEvent: aFunction,
};

const aTask = rule("a description of the script", (task) => typeof task === "string" && task.trim() !== "");
const anError = rule(
  "a string, an error or a diagnostic, or undefined",
  (error) => error === undefined || typeof error === "string" || (isRecord(error) && typeof error.excerpt === "string"),
);

const languageName = ({ options }: Host): string => (options.language === "python" ? "Python" : "Myxo");

async function standardOf(options: WriteOptions): Promise<Standard> {
  requireThat(options, aRecord, "options");
  const {
    model,
    grammar,
    prompt,
    maxRepairs,
    maxTokens,
    temperature,
    tests,
    standIns = {},
    onEvent,
    ...ofRun
  } = options;
  validate({ model, grammar, prompt, maxRepairs, maxTokens, temperature, tests, standIns, onEvent }, rules);
  requireThat(model, rules.model, "model");
  const host = await hostOf(ofRun);
  validateStandIns(standIns, host);
  const broken = typeof tests === "string" && syntaxErrorIn(tests, host);
  if (broken) throw new TypeError(`\`tests\` must be ${languageName(host)}, but: ${formatError(broken)}`);
  return { host, tests, standIns, signal: options.signal ?? new AbortController().signal };
}

export const promptSizeOf = ({ model, prompt }: Pick<WriteOptions, "model" | "prompt">): PromptSize =>
  prompt ?? (model.isSmall ? "short" : "full");

/** The host comes after the lesson, which is the same for every host, so that a model's prefix cache is reused. */
async function promptOf(
  request: string,
  host: Host,
  size: PromptSize,
): Promise<{ opening: Message[]; question: string }> {
  const hostText = describeHost(host, request);
  // A table in the data needs an example of its own, whatever the task's words.
  const { messages, reminder } = await lesson(
    size,
    hostText.includes("<key>") ? `<key> ${request}` : request,
    host.grants.length > 0,
    host.options.language,
  );
  return { opening: messages, question: reminder + (hostText === "" ? request : `${hostText}\n\nTask: ${request}`) };
}

function summary(attempts: Attempt[], { source, problem }: Pick<Attempt, "source" | "problem">): Written {
  const sum = (key: keyof WriteUsage): number => attempts.reduce((total, { usage }) => total + usage[key], 0);
  const usage = { promptTokens: sum("promptTokens"), completionTokens: sum("completionTokens"), ms: sum("ms") };
  return { ok: !problem, source, attempts, usage };
}

/** `faulty` is a script that is known to be wrong, though it may pass `check`. */
async function attemptUntilRight(
  request: string,
  standard: Standard,
  options: WriteOptions,
  faulty?: string,
): Promise<Written> {
  const { host, signal } = standard;
  const { model, seed, onEvent } = options;
  const { maxRepairs = USUAL.maxRepairs, temperature = USUAL.temperature } = options;
  let { maxTokens = USUAL.maxTokens } = options;
  const { opening, question } = await promptOf(request, host, promptSizeOf(options));
  const { language = "myxo" } = options;
  const asking = { request: question, temperature, language };
  const grammar =
    language === "myxo" && (options.grammar ?? model.supportsGrammar)
      ? await grammarOf(host, { codeBlock: true }, true)
      : undefined;

  async function verdictOn(source: string, cutOffIn: FoundScript["cutOffIn"]): Promise<Verdict> {
    if (cutOffIn) return { diagnostics: [], problem: cutOff(maxTokens, cutOffIn) };
    const verdict = await judge(source, standard);
    if (verdict.problem) return verdict;
    if (source.trim() === faulty?.trim())
      return { ...verdict, problem: problemOf("unchanged", ["It is the same script, so it has the same fault."]) };
    const crash = model.isSmall && standard.tests === undefined && (await dryRun(source, host));
    signal.throwIfAborted();
    return crash ? { ...verdict, problem: problemOf("dry-run", [crash]) } : verdict;
  }

  const attempts: Attempt[] = [];
  for (let index = 0; ; index++) {
    signal.throwIfAborted();
    const turn = nextTurn(asking, attempts);
    const messages = [...opening, ...turn.messages];
    onEvent?.({ type: "attempt", index, messages: structuredClone(messages) });
    const started = performance.now();
    const request: GenerateRequest = {
      ...turn,
      messages,
      grammar,
      maxTokens,
      seed: seed === undefined ? undefined : (seed + index) >>> 0,
      signal,
      onText: onEvent && ((piece) => onEvent({ type: "text", index, text: piece })),
      onReading: onEvent && ((progress) => onEvent({ type: "reading", index, progress })),
    };
    const generation = await generateUnlessLooping(model, request, scriptLoops);
    const ms = performance.now() - started;
    const found = grammar === undefined ? findScript(generation, language) : scriptUnderGrammar(generation);
    const source = language === "myxo" ? await myxoOf(found.source, host) : found.source;
    const verdict = await verdictOn(source, found.cutOffIn);
    const usage = { promptTokens: 0, completionTokens: 0, ...generation.usage, ms };
    const attempt = { reply: generation.text, source, ...verdict, usage };
    if (found.cutOffIn === "reasoning" && options.maxTokens === undefined) maxTokens = USUAL_FOR_REASONING;
    attempts.push(attempt);
    onEvent?.({ type: "judged", index, attempt });
    if (!attempt.problem) return summary(attempts, attempt);
    if (index < maxRepairs) continue;
    // A made-up answer may be what a dry run failed on, so that alone rejects no script.
    const doubted = attempts.find(({ problem }) => problem?.kind === "dry-run");
    return summary(attempts, doubted ? { source: doubted.source, problem: null } : attempt);
  }
}

/**
 * Has the model write a script for these options. No real capability is called. A bad script resolves, with `ok` false;
 * this rejects only for a bad option, a model that fails, a callback that throws, or the signal.
 */
export async function write(task: string, options: WriteOptions): Promise<Written> {
  requireThat(task, aTask, "task");
  return attemptUntilRight(task.trim(), await standardOf(options), options);
}

/**
 * The same, from a script and what is wrong with it. `check` and the tests add what they find. With no `error` and no
 * finding, the model is not asked, and the script comes back as it is.
 */
export async function fix(
  source: string,
  error: string | ScriptError | MyxoError | Diagnostic | undefined,
  options: WriteOptions,
): Promise<Written> {
  requireThat(source, aString, "source");
  requireThat(error, anError, "error");
  const standard = await standardOf(options);
  const script = source.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  const given = typeof error === "object" ? formatError(error) : (error?.trim() ?? "");
  const found = (await judge(script, standard)).problem?.message ?? "";
  const faults = (found.includes(given) ? [found] : [given, found]).filter((fault) => fault !== "");
  if (faults.length === 0) return summary([], { source, problem: null });
  const { message } = problemOf("check", faults);
  const request = `This ${languageName(standard.host)} script is wrong.\n\n${codeBlock(script, options.language)}\n\n${defused(message)}\n\nWrite the whole script again, corrected, and change nothing else.`;
  return attemptUntilRight(request, standard, options, script);
}

/** Has the model read the prompt for as much of a task as is known, which may be nothing, so that `write` need not wait for that. */
export async function warmUp(task: string, options: WriteOptions): Promise<void> {
  requireThat(task, aString, "task");
  const { host, signal } = await standardOf(options);
  const { opening, question } = await promptOf(task.trim(), host, promptSizeOf(options));
  await options.model.generate({
    messages: [...opening, { role: "user", content: question }],
    maxTokens: 1,
    temperature: 0,
    signal,
  });
}
