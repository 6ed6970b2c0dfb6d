// The errors that the package throws or is thrown, and a script's error as text.
import type {
  Diagnostic,
  Entry,
  ErrorKind,
  Journal,
  PendingCall,
  Position,
  ScriptError,
  StackFrame,
  Value,
} from "../types.js";

/** A native throws this to say that nothing happened, which gives the call's amount back to the host's `total`. */
export class NotPerformed extends Error {
  override readonly name = "NotPerformed";
}

/** A native throws this to say that it can't tell whether the call took effect, as when a connection drops. */
export class OutcomeUnknown extends Error {
  override readonly name = "OutcomeUnknown";
}

/** A script's failure, as the synchronous calls throw it. */
export class MyxoError extends Error {
  override readonly name = "MyxoError";
  declare readonly kind: ErrorKind;
  declare readonly code: string;
  declare readonly hint?: string;
  declare readonly value?: Value;
  declare readonly file?: string;
  declare readonly line: number;
  declare readonly column: number;
  declare readonly endLine: number;
  declare readonly endColumn: number;
  declare readonly excerpt: string;
  declare readonly omittedFrames: number;
  declare readonly labels?: string[];
  /** These two are for a paused run, which `execute` resumes. */
  declare readonly pending?: PendingCall;
  declare readonly journal?: Journal;
  /** The script's stack. `stack` stays JavaScript's. */
  readonly frames: StackFrame[];
  /** The ledger and the captured output, up to the failure. */
  readonly audit: Entry[];
  readonly output: string;

  constructor({ message, stack, ...details }: ScriptError, audit: Entry[] = [], output = "") {
    super(message);
    Object.assign(this, details);
    this.frames = stack;
    this.audit = audit;
    this.output = output;
  }
}

const where = ({ file, line, column }: Position): string => [file ?? "script", line, column].join(":");

/** An error or diagnostic as a terminal or a model should see it: what, where, the source line, a hint, and the calls that led there. */
export function formatError(error: ScriptError | MyxoError | Diagnostic): string {
  const frames = "severity" in error ? [] : error instanceof MyxoError ? error.frames : error.stack;
  const [source = "", marks = ""] = error.excerpt.split("\n");
  const gutter = String(error.line);
  const calls = frames.map((frame) => `  in ${frame.agent ?? "the top level"}, at ${where(frame)}`);
  if ("omittedFrames" in error && error.omittedFrames > 0)
    calls.splice(calls.length / 2, 0, `  ... ${String(error.omittedFrames)} more calls`);
  return [
    `${where(error)}: ${"severity" in error ? error.severity : "error"}[${error.code}]: ${error.message}`,
    `  ${gutter} | ${source}`,
    `  ${" ".repeat(gutter.length)} | ${marks}`,
    ...(error.hint === undefined ? [] : [`  help: ${error.hint}`]),
    ...(calls.length > 1 ? calls : []),
  ].join("\n");
}

/** A message crosses into the run, where it has to fit. */
const LONGEST_MESSAGE = 65_536;

/** What a host's code threw, as text. It may have thrown anything. */
export function messageOf(thrown: unknown): string {
  try {
    const { message } = Object(thrown) as { message?: unknown };
    const text = typeof message === "string" ? message : String(thrown);
    return text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE)}...` : text;
  } catch {
    return "it threw something that has no text";
  }
}

/** `instanceof` for what a host's code threw, which may be a proxy that throws in turn. */
export function isA(thrown: unknown, kind: new () => Error): boolean {
  try {
    return thrown instanceof kind;
  } catch {
    return false;
  }
}

/** `TimeoutError` is what `fetch` and others throw under `AbortSignal.timeout`, after the request may have gone out. */
export function leavesOutcomeUnknown(thrown: unknown): boolean {
  try {
    return thrown instanceof OutcomeUnknown || (Object(thrown) as Error).name === "TimeoutError";
  } catch {
    return false;
  }
}
