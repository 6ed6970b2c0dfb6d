// The messages between the package and the engine. bindings/protocol.cpp is the other end, and the two must change
// together.
import { ByteReader, type ByteWriter } from "./bytes.js";
import type { Settings } from "./settings.js";
import type { CompileOptions, ErrorKind, HostValue, Module, ScriptError, StackFrame, Value } from "./types.js";
import { readValue, writeValue } from "./wire.js";

const ERROR_KINDS: readonly ErrorKind[] = ["syntax", "runtime", "fail", "fence", "limit", "cancelled"];
const Reply = { call: 0, load: 1, loadRefused: 2, stop: 3 } as const;
const Meter = { none: 0, value: 1, field: 2, count: 3 } as const;

export const CallOutcome = { returned: 0, threw: 1, notPerformed: 2, lost: 3 } as const;
export const StopReason = { timeout: 0, cancelled: 1, cannotWait: 2, tooMuchData: 3 } as const;
export const Status = { running: 0, waiting: 1, finished: 2 } as const;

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

export type Event =
  | { type: "output"; text: string }
  | CallEvent
  | LoadEvent
  | { type: "testBegin"; name: string }
  | { type: "testEnd"; error: ScriptError | null };

export interface Outcome {
  value: Value;
  error: ScriptError | null;
  steps: number;
  peakBytes: number;
}

export interface Turn {
  events: Event[];
  status: number;
  outcome: Outcome | undefined;
}

export function writeScript(out: ByteWriter, source: string, { lang, file }: CompileOptions): void {
  out.u8(lang === "1.5" ? 0 : 1);
  out.flag(file !== undefined);
  if (file !== undefined) out.text(file);
  out.text(source);
}

export function writeSettings(out: ByteWriter, settings: Settings): void {
  out.f64(settings.maxSteps);
  out.f64(settings.maxMemory);
  out.f64(settings.maxOutput);
  out.f64(settings.maxDepth);
  out.f64(settings.promoteAt);
  out.f64(settings.seed);
  out.flag(settings.requireManifest);
  out.flag(settings.allowUnsafe);
  out.flag(settings.moduleLoader !== undefined);
  out.flag(settings.strict);
  out.flag(settings.runsTests);
  out.u32(settings.capabilities.size);
  for (const [name, { meter, max, total, perRun, unsafe }] of settings.capabilities) {
    out.text(name);
    out.u8(typeof meter === "object" ? Meter.field : Meter[meter ?? "none"]);
    out.text(typeof meter === "object" ? meter.field : "");
    out.f64(max);
    out.f64(total);
    out.f64(perRun);
    out.flag(unsafe);
  }
}

/** Follows the settings. The names are taken as they are, even if one is `toJSON`. */
export function writeGlobals(out: ByteWriter, globals: Settings["globals"]): void {
  const start = out.beginSized();
  if (globals) writeValue(out, new Map(Object.entries(globals)), "globals");
  out.endSized(start);
}

/** Returns the result as the script will see it, which shares nothing with `result`. */
export function writeCallResult(out: ByteWriter, seq: number, result: HostValue): Value {
  out.u8(Reply.call);
  out.u32(seq);
  out.u8(CallOutcome.returned);
  const start = out.beginSized();
  writeValue(out, result, "its result");
  out.endSized(start);
  if (typeof result === "object" && result !== null) return readValue(new ByteReader(out.bytes, start));
  return (result ?? null) as Value;
}

export function writeCallFailure(out: ByteWriter, seq: number, outcome: number, message: string): void {
  out.u8(Reply.call);
  out.u32(seq);
  out.u8(outcome);
  out.text(message);
}

export function writeModule(out: ByteWriter, id: number, { key, source }: Module): void {
  out.u8(Reply.load);
  out.u32(id);
  out.text(key);
  out.text(source);
}

export function writeModuleRefusal(out: ByteWriter, id: number, reason: string): void {
  out.u8(Reply.loadRefused);
  out.u32(id);
  out.text(reason);
}

export function writeStop(out: ByteWriter, reason: number): void {
  out.u8(Reply.stop);
  out.u32(reason);
}

const readSizedValue = (from: ByteReader): Value | undefined => (from.u32() > 0 ? readValue(from) : undefined);

function readPosition(from: ByteReader): StackFrame {
  const file = from.optionalText();
  return { ...(file !== undefined && { file }), line: from.u32(), column: from.u32() };
}

export function readError(from: ByteReader): ScriptError | null {
  if (!from.flag()) return null;
  const kind = ERROR_KINDS[from.u8()] ?? "runtime";
  const [code, message, hint, value] = [from.text(), from.text(), from.text(), readSizedValue(from)];
  return {
    kind,
    code,
    message,
    ...(hint !== "" && { hint }),
    ...(value !== undefined && { value }),
    ...readPosition(from),
    endLine: from.u32(),
    endColumn: from.u32(),
    excerpt: from.text(),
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
      return { type: "testEnd", error: readError(from) };
    default:
      return undefined;
  }
}

export function readTurn(from: ByteReader): Turn {
  const events: Event[] = [];
  for (let event; (event = readEvent(from));) events.push(event);
  const status = from.u8();
  if (status !== Status.finished) return { events, status, outcome: undefined };
  const outcome = {
    value: readSizedValue(from) ?? null,
    error: readError(from),
    steps: from.f64(),
    peakBytes: from.f64(),
  };
  return { events, status, outcome };
}
