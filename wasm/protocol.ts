// The messages between the package and the engine. bindings/protocol.cpp is the other end, and the two must change
// together.
import type { ByteReader, ByteWriter } from "./bytes.js";
import type { Settings } from "./settings.js";
import type {
  CompileOptions,
  ErrorKind,
  Bound,
  CapabilityBound,
  Diagnostic,
  HostValue,
  LivingMesh,
  Plan,
  ScriptError,
  StackFrame,
  Value,
} from "./types.js";
import { isPlain } from "./validate.js";
import { readValue, writeValue } from "./wire.js";

const ERROR_KINDS: readonly ErrorKind[] = ["syntax", "runtime", "fail", "fence", "limit", "cancelled", "paused"];
const REPLIES = { stop: 0, call: 1, load: 2, clock: 3, task: 4 } as const;
const OUTCOMES = {
  returned: 0,
  threw: 1,
  notPerformed: 2,
  unknown: 3,
  timedOut: 3,
  tooLarge: 3,
  /** Only in journals of version 1, whose runs went on after a result that could not cross. */
  unreadable: 3,
  notData: 4,
  declined: 5,
  badArguments: 6,
  unsafeRepeat: 7,
} as const;
const STOP_REASONS = { timeout: 0, cancelled: 1, cannotWait: 2, tooMuchData: 3, paused: 4, departed: 5 } as const;
const METERS = { none: 0, value: 1, field: 2, count: 3 } as const;
const Status = { running: 0, waiting: 1, finished: 2 } as const;

export const isOutcome = (name: unknown): boolean => typeof name === "string" && Object.hasOwn(OUTCOMES, name);

export type StopReason = keyof typeof STOP_REASONS;

/** The host's answer to a request. Journals store these names. */
export interface Answer {
  to: Exclude<keyof typeof REPLIES, "stop">;
  id: number;
  outcome: keyof typeof OUTCOMES;
  /** What was asked for if it `returned`, and otherwise a message. */
  value: HostValue;
  ms: number;
}

/** When an answer takes effect: see `Timing` in core/myxo/vm/run.h. */
export interface Timing {
  at: number;
  order: number;
}

export interface CallEvent {
  type: "call";
  seq: number;
  name: string;
  args: Value[];
  /** A second copy, so that nothing a native does to its arguments can change the ledger. */
  argsForLedger: Value[];
  amount: number | undefined;
  file: string | undefined;
  line: number;
  refusal: string | undefined;
}

export interface LoadEvent {
  type: "load";
  id: number;
  path: string;
  fromKey: string | undefined;
}

export interface TaskEvent {
  type: "task";
  id: number;
  /** The agent's name, and the line that it starts on. */
  name: string;
  line: number;
  request: Uint8Array;
}

export type Event =
  | { type: "output"; text: string }
  | CallEvent
  | LoadEvent
  | TaskEvent
  | { type: "cancelTasks"; upTo: number }
  | { type: "clock"; id: number }
  | { type: "testBegin"; name: string }
  | { type: "testEnd"; name: string; error: ScriptError | null };

export interface Outcome {
  value: Value;
  error: ScriptError | null;
  steps: number;
  peakBytes: number;
}

export interface Turn {
  events: Event[];
  isWaiting: boolean;
  resumptions: number;
  nextTimerMs: number;
  outcome: Outcome | undefined;
}

export function writeScript(out: ByteWriter, source: string, { file }: CompileOptions): void {
  out.flag(file !== undefined);
  if (file !== undefined) out.text(file);
  out.text(source);
}

export function writeSettings(out: ByteWriter, settings: Settings): void {
  out.f64(settings.maxSteps);
  out.f64(settings.maxMemory);
  out.f64(settings.maxOutput);
  out.f64(settings.maxDepth);
  out.f64(settings.maxConcurrency);
  out.f64(settings.promoteAt);
  out.f64(settings.seed);
  out.flag(settings.moduleLoader !== undefined);
  out.flag(settings.strict);
  out.flag(settings.runsTests);
  out.flag(settings.onMesh !== undefined);
  out.flag(settings.record);
  writeFence(out, settings);
}

function writeFence(out: ByteWriter, { requireManifest, allowUnsafe, capabilities }: Settings): void {
  out.flag(requireManifest);
  out.flag(allowUnsafe);
  out.u32(capabilities.size);
  for (const [name, { meter, max, total, perRun, unsafe, describedArguments }] of capabilities) {
    out.text(name);
    out.u8(typeof meter === "object" ? METERS.field : METERS[meter ?? "none"]);
    out.text(typeof meter === "object" ? meter.field : "");
    out.f64(max);
    out.f64(total);
    out.f64(perRun);
    out.flag(unsafe);
    out.f64(describedArguments);
  }
}

export function writeHost(out: ByteWriter, settings: Settings, listsCapabilities: boolean): void {
  out.flag(listsCapabilities);
  writeFence(out, settings);
  const names = Object.keys(settings.globals ?? {});
  out.u32(names.length);
  for (const name of names) out.text(name);
}

/** Follows the settings, and returns where its value starts. The names are taken as they are, even `toJSON`. */
export function writeGlobals(out: ByteWriter, globals: Settings["globals"] | Map<string, unknown>): number {
  const start = out.beginSized();
  if (globals) {
    const crossesAsItIs = globals instanceof Map || (isPlain(globals) && !("toJSON" in globals));
    writeValue(out, crossesAsItIs ? globals : new Map(Object.entries(globals)), "globals", true);
  }
  out.endSized(start);
  return start;
}

/** Returns where its value starts. */
export function writeAnswer(out: ByteWriter, { to, id, outcome, value }: Answer, { at, order }: Timing): number {
  out.u8(REPLIES[to]);
  out.u32(id);
  out.u8(OUTCOMES[outcome]);
  out.f64(at);
  out.u32(order);
  const start = out.beginSized();
  writeValue(out, value, "its result", to !== "call");
  out.endSized(start);
  return start;
}

export function writeStop(out: ByteWriter, reason: StopReason, detail: string, seq: number): void {
  out.u8(REPLIES.stop);
  out.u32(seq);
  out.u8(STOP_REASONS[reason]);
  out.text(detail);
}

const readSizedValue = (from: ByteReader): Value | undefined => (from.u32() > 0 ? readValue(from) : undefined);

function readPosition(from: ByteReader): StackFrame {
  const file = from.optionalText();
  return { ...(file !== undefined && { file }), line: from.u32(), column: from.u32() };
}

/** What an error and a diagnostic have in common. */
function readFinding(from: ByteReader): Omit<Diagnostic, "severity"> {
  const [code, message, hint] = [from.text(), from.text(), from.text()];
  return {
    code,
    message,
    ...(hint !== "" && { hint }),
    ...readPosition(from),
    endLine: from.u32(),
    endColumn: from.u32(),
    excerpt: from.text(),
  };
}

export function readError(from: ByteReader): ScriptError | null {
  if (!from.flag()) return null;
  const kind = ERROR_KINDS[from.u8()] ?? "runtime";
  const value = readSizedValue(from);
  return {
    kind,
    ...readFinding(from),
    ...(value !== undefined && { value }),
    omittedFrames: from.u32(),
    stack: Array.from({ length: from.u32() }, () => {
      const agent = from.text();
      return { ...(agent !== "" && { agent }), ...readPosition(from) };
    }),
  };
}

function readCall(from: ByteReader): CallEvent {
  const seq = from.u32();
  const name = from.text();
  const start = from.offset;
  const args = (readSizedValue(from) ?? []) as Value[];
  const isFlat = args.every((arg) => typeof arg !== "object");
  if (!isFlat) from.offset = start;
  return {
    type: "call",
    seq,
    name,
    args,
    argsForLedger: isFlat ? args.slice() : (readSizedValue(from) as Value[]),
    amount: from.flag() ? from.f64() : undefined,
    file: from.optionalText(),
    line: from.u32(),
    refusal: from.optionalText(),
  };
}

function readEvent(from: ByteReader): Event | undefined {
  switch (from.u8()) {
    case 0:
      return { type: "output", text: from.text() };
    case 1:
      return readCall(from);
    case 2:
      return { type: "load", id: from.u32(), path: from.text(), fromKey: from.optionalText() };
    case 3:
      return { type: "testBegin", name: from.text() };
    case 4:
      return { type: "testEnd", name: from.text(), error: readError(from) };
    case 5:
      return { type: "clock", id: from.u32() };
    case 6:
      return { type: "task", id: from.u32(), name: from.text(), line: from.u32(), request: from.sized() };
    case 7:
      return { type: "cancelTasks", upTo: from.u32() };
    default:
      return undefined;
  }
}

export function readTurn(from: ByteReader): Turn {
  const events: Event[] = [];
  for (let event; (event = readEvent(from));) events.push(event);
  const status = from.u8();
  const resumptions = from.f64();
  const nextTimerMs = from.f64();
  const outcome =
    status === Status.finished
      ? { value: readSizedValue(from) ?? null, error: readError(from), steps: from.f64(), peakBytes: from.f64() }
      : undefined;
  return { events, isWaiting: status === Status.waiting, resumptions, nextTimerMs, outcome };
}

export function readDiagnostics(from: ByteReader): Diagnostic[] {
  return Array.from({ length: from.u32() }, () => ({
    severity: from.flag() ? "warning" : "error",
    ...readFinding(from),
  }));
}

const readTexts = (from: ByteReader): string[] => Array.from({ length: from.u32() }, () => from.text());

function readBound(from: ByteReader): Bound {
  const bound = from.f64();
  return bound === Infinity ? "unbounded" : bound;
}

export function readPlan(from: ByteReader): Plan {
  const names = {
    declared: readTexts(from),
    referenced: readTexts(from),
    undeclared: readTexts(from),
    unused: readTexts(from),
    ungranted: readTexts(from),
    unsafe: readTexts(from),
  };
  const blindSpots = readTexts(from);
  const bounds = Array.from({ length: from.u32() }, (): [string, CapabilityBound] => [
    from.text(),
    { calls: readBound(from), value: readBound(from), worstValue: readBound(from), notes: readTexts(from) },
  ]);
  const clean = names.undeclared.length + names.unused.length + names.ungranted.length === 0;
  return { ...names, clean, bounds: Object.fromEntries(bounds), blindSpots };
}

export function readLivingMesh(from: ByteReader): LivingMesh {
  return {
    pathways: Array.from({ length: from.u32() }, () => ({
      name: from.text(),
      type: from.text(),
      strength: from.f64(),
    })),
    omittedPathways: from.u32(),
    memoized: Array.from({ length: from.u32() }, () => {
      const [agent, file] = [from.text(), from.optionalText()];
      return {
        agent,
        ...(file !== undefined && { file }),
        line: from.u32(),
        hits: from.f64(),
        cachedResults: from.u32(),
      };
    }),
    omittedMemoized: from.u32(),
  };
}
