// Compiled scripts. The engine keeps a bounded number of them, so a Script needs no disposing: one that was dropped is
// compiled again when it next runs.
import type { ScriptHandle } from "#engine";
import { type Engine, loadedEngine, Tier } from "../engine/load.js";
import { MyxoError } from "../base/errors.js";
import { readCompiled, writeScriptMessage } from "../engine/engine-messages.generated.js";
import { DEFAULT_MAX_MEMORY, DEFAULT_TIMEOUT_MS, validateOptions } from "./settings.js";
import type { CompileOptions, Language, Options } from "../types.js";
import { requireThat, rule } from "../base/validate.js";

const MOST_KEPT_BYTES = 32 << 20;

/** Handles are good only for the engine that made them. */
const keptBy = new WeakMap<Engine, { handles: Map<Script, ScriptHandle>; bytes: number }>();

const estimateBytes = (script: Script): number => 1024 + 16 * script.source.length;

function newHandle(engine: Engine, source: string, { file, language }: CompileOptions): ScriptHandle {
  const isPython = language === "python";
  if (isPython && engine.tier < Tier.python) {
    throw new Error('Python is not loaded: before a synchronous call, `await init(undefined, { language: "python" })`');
  }
  return new engine.bindings.ScriptHandle(
    engine.send((out) => {
      writeScriptMessage(out, { file, isPython, source: engine.boundSource(source) });
    }),
  );
}

function keptHandle(engine: Engine, script: Script): ScriptHandle {
  let kept = keptBy.get(engine);
  if (!kept) keptBy.set(engine, (kept = { handles: new Map(), bytes: 0 }));
  let handle = kept.handles.get(script);
  if (handle) return handle;
  kept.bytes += estimateBytes(script);
  for (const [oldest, itsHandle] of kept.handles) {
    if (kept.bytes <= MOST_KEPT_BYTES) break;
    itsHandle.delete();
    kept.handles.delete(oldest);
    kept.bytes -= estimateBytes(oldest);
  }
  kept.handles.set(script, (handle = newHandle(engine, script.source, script)));
  return handle;
}

/** Source that is known to parse. Every run of it has a fresh heap. */
export class Script {
  readonly source: string;
  readonly file: string | undefined;
  readonly language: Language;

  /** @internal Use `compile`. */
  constructor(source: string, { file, language = "myxo" }: CompileOptions) {
    this.source = source;
    this.file = file;
    this.language = language;
    Object.freeze(this);
  }

  /** Its bytecode, for people to read. The format may change in any release. */
  disassemble(): string {
    const engine = loadedEngine();
    return engine.receive(keptHandle(engine, this).listing()).text();
  }
}

const aSource = rule("a string, or a Script from `compile`", (source) => typeof source === "string");

export function sourceOf(program: string | Script): string {
  if (program instanceof Script) return program.source;
  requireThat(program, aSource, "source");
  return program;
}

/** The options need not have been checked yet. */
export const languageOf = (program: string | Script, options: CompileOptions): Language | undefined =>
  program instanceof Script ? program.language : (Object(options) as CompileOptions).language;

/** Throws a `MyxoError` for a syntax error, or if compiling passes `maxMemory` or `timeoutMs`. */
export function requireCompiled(engine: Engine, handle: ScriptHandle, options: Options): void {
  const { maxMemory = DEFAULT_MAX_MEMORY, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const { error } = readCompiled(engine.receive(handle.compile(maxMemory, timeoutMs)));
  if (error) throw new MyxoError(error);
}

/** Compiles once, for many runs. Of the options it reads `language`, `file`, `maxMemory` and `timeoutMs`. Throws a `MyxoError`. */
export function compile(source: string, options: Options = {}): Script {
  requireThat(source, aSource, "source");
  validateOptions(options);
  const engine = loadedEngine();
  const script = new Script(source, options);
  requireCompiled(engine, keptHandle(engine, script), options);
  return script;
}

/** Calls `use` with the engine's form of the program, which is good only during that call. */
export function withHandle<T>(
  engine: Engine,
  program: string | Script,
  options: CompileOptions,
  use: (handle: ScriptHandle) => T,
): T {
  if (program instanceof Script) {
    for (const key of ["file", "language"] as const) {
      if (options[key] === undefined || options[key] === program[key]) continue;
      throw new TypeError(`\`${key}\` differs from what this Script was compiled with; pass it to \`compile\``);
    }
    return use(keptHandle(engine, program));
  }
  const handle = newHandle(engine, sourceOf(program), options);
  try {
    return use(handle);
  } finally {
    handle.delete();
  }
}
