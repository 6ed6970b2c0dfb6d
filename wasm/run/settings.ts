// Turns a caller's options into a run's settings: checked, and with every default filled in.
import { folderLoader } from "#platform";
import { asksApproval, capabilitiesOf, type Capability } from "../fence/capabilities.js";
import { aLanguage, type Engine } from "../engine/load.js";
import type { Capability as FenceTerms } from "../engine/engine-messages.generated.js";
import { acceptedLabels, labelsByName } from "../fence/labels.js";
import { isJournal } from "../journal/format.js";
import { isMcpOption } from "../mcp/servers.js";
import type { CompileOptions, Language, ModuleLoader, Options } from "../types.js";
import {
  aBoolean,
  aCount,
  aFunction,
  anAmount,
  aRecord,
  aString,
  isPlain,
  isRecord,
  rule,
  type Rules,
  validate,
} from "../base/validate.js";

type Defaulted =
  "maxSteps" | "timeoutMs" | "maxMemory" | "maxOutput" | "maxDepth" | "maxConcurrency" | "promoteAt" | "seed";
type Switches = "requireManifest" | "allowUnsafe" | "strict" | "capture" | "record";

export interface Settings extends Required<Pick<Options, Defaulted | Switches>> {
  capabilities: ReadonlyMap<string, Capability>;
  globals: Options["globals"];
  globalLabels: Options["globalLabels"];
  hasLabels: boolean;
  loaderAccepts: readonly string[];
  moduleLoader: ModuleLoader | undefined;
  output: Options["output"];
  onAudit: Options["onAudit"];
  onTask: Options["onTask"];
  onMesh: Options["onMesh"];
  signal: Options["signal"];
  approve: Options["approve"];
  resolve: Options["resolve"];
  /** Whether the result has the journal even if the run doesn't pause. */
  givesJournal: boolean;
  onJournal: Options["onJournal"];
  journal: Options["journal"];
  /** The capabilities as the engine's fence takes them. */
  fenceTerms: FenceTerms[];
  canLoadModules: boolean;
  showsGlobals: boolean;
  runsTests: boolean;
  jit: "off" | "whenHot" | "always";
  /** Whether the run may wait for a promise. */
  isAsync: boolean;
}

export type Mode = "execute" | "run" | "runTests" | "session";

export const DEFAULT_TIMEOUT_MS = 30_000;
export const DEFAULT_MAX_MEMORY = 64 << 20;

export const compileRules: Rules<Pick<CompileOptions, "file">> = {
  file: aString,
};

export const limitRules = {
  maxSteps: aCount,
  timeoutMs: anAmount,
  maxMemory: aCount,
  maxOutput: aCount,
  maxDepth: aCount,
  maxConcurrency: rule("a whole number of 1 or more, or Infinity", (count) => aCount.accepts(count) && count !== 0),
};

export const anIdentifier = rule(
  "one line of 1 to 200 characters",
  (text) => typeof text === "string" && /^[^\p{Cc}\p{Cs}]{1,200}$/u.test(text),
);

const rules: Rules<Options> = {
  ...compileRules,
  language: aLanguage,
  natives: aRecord,
  allow: rule("an array of names", (names) => Array.isArray(names) && names.every((name) => typeof name === "string")),
  mcp: rule("a connected MCP client, or { tools, call }, or several of those by name", isMcpOption),
  // Inherited terms would go unread, and so unenforced.
  policy: rule("a plain object, by name", (policy) => isRecord(policy) && isPlain(policy)),
  approve: aFunction,
  resolve: aFunction,
  record: aBoolean,
  onJournal: aFunction,
  journal: rule("the `journal` of an earlier result, or what `onJournal` was given", isJournal),
  store: rule("a store from `openStore`", (store) => isRecord(store) && typeof store.keep === "function"),
  account: anIdentifier,
  runId: anIdentifier,
  budgets: rule("a plain object, by name", (budgets) => isRecord(budgets) && isPlain(budgets)),
  allowUnsafe: aBoolean,
  requireManifest: aBoolean,
  globals: aRecord,
  globalLabels: labelsByName,
  loaderAccepts: acceptedLabels,
  moduleLoader: rule("a function or null", (loader) => loader === null || typeof loader === "function"),
  dir: aString,
  output: aFunction,
  capture: aBoolean,
  onAudit: aFunction,
  onTask: aFunction,
  onMesh: aFunction,
  tests: aBoolean,
  strict: aBoolean,
  seed: rule("a finite number", Number.isFinite),
  promoteAt: aCount,
  jit: rule('true, false or "always"', (jit) => typeof jit === "boolean" || jit === "always"),
  signal: rule("an AbortSignal", (signal) => signal instanceof AbortSignal),
  ...limitRules,
};

export function validateOptions(options: Options): void {
  validate(options, rules);
}

function requireName(engine: Engine, language: Language | undefined, owner: string, name: string): void {
  if (language === "python" ? /^[\p{L}_][\p{L}\d_]*$/u.test(name) : engine.isName(name)) return;
  throw new TypeError(
    `No script could name \`${owner}.${name}\`: a name is letters, digits and _, starts with no digit, and is not a keyword`,
  );
}

function loaderOf({ moduleLoader, dir }: Options): ModuleLoader | undefined {
  if (moduleLoader !== undefined || dir === undefined) return moduleLoader ?? undefined;
  return folderLoader(dir);
}

function fenceTermsOf(capabilities: Settings["capabilities"]): FenceTerms[] {
  const terms: FenceTerms[] = [];
  for (const [
    name,
    { meter = "none", max, total, perRun, unsafe, sealed, arity, positions, parameterNames },
  ] of capabilities) {
    const isField = typeof meter === "object";
    terms.push({
      name,
      meter: isField ? "field" : meter,
      field: isField ? meter.field : "",
      max,
      total,
      perRun,
      unsafe,
      sealed,
      fewestArguments: arity.fewest,
      mostArguments: arity.most,
      parameterNames,
      isTool: positions !== undefined,
      fieldPosition: isField && positions?.includes(meter.field) ? positions.indexOf(meter.field) : Infinity,
    });
  }
  return terms;
}

function printLine(text: string): void {
  console.log("%s", text.replace(/\n$/, ""));
}

export function settingsOf(engine: Engine, options: Options, mode: Mode, language?: Language): Settings {
  validateOptions(options);
  const spoken = language ?? options.language;
  const capabilities = capabilitiesOf(options, engine);
  for (const name of capabilities.keys()) requireName(engine, spoken, "natives", name);
  for (const name of Object.keys(options.globals ?? {})) {
    requireName(engine, spoken, "globals", name);
    if (capabilities.has(name)) throw new TypeError(`\`globals.${name}\` has the name of a capability`);
  }

  const { onJournal, journal, globalLabels } = options;
  // A misspelt name would leave the global that was meant with no label.
  for (const name in globalLabels) {
    if (options.globals && !Object.hasOwn(options.globals, name))
      throw new TypeError(`\`globalLabels.${name}\` names no global`);
  }
  let hasLabels = globalLabels !== undefined;
  for (const { labels } of capabilities.values()) hasLabels ||= labels.length > 0;
  const givesJournal = options.record === true || onJournal !== undefined || journal !== undefined;
  if (givesJournal && mode !== "execute")
    throw new TypeError("`record`, `onJournal` and `journal` work only with `execute`");

  if (options.store ? mode !== "execute" : (options.account ?? options.budgets ?? options.runId) !== undefined)
    throw new TypeError("`account`, `budgets` and `runId` need a `store`, which works only with `execute`");
  if (spoken === "python" && (options.tests || mode === "runTests"))
    throw new TypeError("Python has no `test` blocks: use `assert`");
  if (options.tests && mode === "run") throw new TypeError("`tests` works only with `execute`; or call `runTests`");

  // A paused run can go on only from its journal, so a run that may pause records one.
  const mayPause =
    options.approve !== undefined && [...capabilities.values()].some((capability) => asksApproval(capability));
  const isAsync = mode === "execute" || mode === "session";
  const runsTests = options.tests === true || mode === "runTests";
  const moduleLoader = loaderOf(options);
  const capture = options.capture ?? isAsync;
  return {
    capabilities,
    globals: options.globals,
    globalLabels,
    hasLabels,
    // A path that is only looked up in a folder goes nowhere.
    loaderAccepts: options.loaderAccepts ?? (options.moduleLoader ? [] : ["*"]),
    moduleLoader,
    fenceTerms: fenceTermsOf(capabilities),
    canLoadModules: moduleLoader !== undefined,
    showsGlobals: options.onMesh !== undefined,
    capture,
    output: options.output ?? (mode === "run" && !capture ? printLine : undefined),
    onAudit: options.onAudit,
    onTask: options.onTask,
    onMesh: options.onMesh,
    signal: options.signal,
    approve: options.approve,
    resolve: options.resolve,
    record: givesJournal || (mayPause && (mode === "execute" || mode === "run")),
    givesJournal,
    onJournal,
    journal,
    requireManifest: options.requireManifest ?? true,
    allowUnsafe: options.allowUnsafe ?? false,
    strict: options.strict ?? runsTests,
    runsTests,
    isAsync,
    // Adding 0 turns -0, which JSON can't keep, into 0.
    seed: (journal?.seed ?? options.seed ?? Math.random()) + 0,
    promoteAt: options.promoteAt ?? 2,
    jit: options.jit === "always" ? "always" : options.jit === false ? "off" : "whenHot",
    maxSteps: options.maxSteps ?? 50_000_000,
    timeoutMs: options.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    maxMemory: options.maxMemory ?? DEFAULT_MAX_MEMORY,
    maxOutput: options.maxOutput ?? 1 << 20,
    maxDepth: options.maxDepth ?? 500,
    maxConcurrency: options.maxConcurrency ?? 16,
  };
}
