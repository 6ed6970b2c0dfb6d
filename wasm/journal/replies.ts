// What the host has to tell a run at its next turn: answers, and reasons to stop. Each answer is journaled on its way.
import { ByteReader, type ByteWriter, LARGEST_MESSAGE } from "../engine/bytes.js";
import type { Engine } from "../engine/load.js";
import { restore } from "./format.js";
import type { StopReason } from "../engine/engine-messages.generated.js";
import { type Answer, type Timing, writeAnswerReply, writeStopReply } from "../engine/protocol.js";
import { digestNatively } from "#platform";
import type { Past, Recorder } from "./recorder.js";
import type { Entry, Options, Value } from "../types.js";
import { readOrdered, readValue } from "../engine/wire.js";

interface Settings extends Pick<Options, "signal"> {
  maxMemory: number;
  timeoutMs: number;
  isAsync: boolean;
}

/** Data is at most a little larger on the wire than in the heap, so a message past this could never fit. */
export const largestMessageFor = ({ maxMemory }: Settings): number =>
  Math.min(2 * maxMemory + (16 << 20), LARGEST_MESSAGE);

const AT_ONCE: Timing = { at: 0, order: 0 };

/** Only the ledger keeps what was answered. */
function copyFor({ to, value }: Answer, sent: Uint8Array | undefined): Value {
  if (to !== "call") return null;
  return sent ? readValue(new ByteReader(sent)) : ((value ?? null) as Value);
}

export class Replies {
  /** Called whenever the run may be able to go on. */
  onChange: (() => void) | undefined;
  /** Whether that has happened since the run's last turn. */
  hasChanged = false;
  recorder: Recorder | undefined;
  /** On the clock of `performance.now()`. Waiting for `approve` or `resolve` moves it on. */
  deadline: number;
  lastAnswerBytes = 0;
  #isStopping = false;
  readonly #engine: Engine;
  readonly #settings: Settings;
  #writer: ByteWriter | undefined;

  constructor(engine: Engine, settings: Settings, startedAt: number) {
    this.#engine = engine;
    this.#settings = settings;
    this.deadline = startedAt + settings.timeoutMs;
  }

  get isStopping(): boolean {
    return this.#isStopping;
  }

  get isEmpty(): boolean {
    return !this.#writer;
  }

  /** Returns a call's value as the script will see it, sharing nothing with the original. If it throws, nothing was added. */
  answer(answer: Answer): Value {
    const { recorder } = this;
    const sent = this.#write(answer, recorder?.timing ?? AT_ONCE);
    recorder?.noteAnswer(sent ? { ...answer, value: readOrdered(new ByteReader(sent)) } : answer);
    return copyFor(answer, sent);
  }

  /** An answer that a replay gives by itself, at the same point, and that the journal therefore leaves out. */
  answerUnrecorded(answer: Answer): void {
    this.#write(answer, AT_ONCE);
  }

  /** Gives the run an answer from its journal. */
  replay({ entry, timing }: NonNullable<Past["answer"]>): Value {
    const answer = { ...entry, value: restore(entry.value) };
    return copyFor(answer, this.#write(answer, timing));
  }

  digestOf(value: Value): NonNullable<Entry["resultDigest"]> {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return (
      digestNatively?.(text) ?? { bytes: new TextEncoder().encode(text).length, sha256: this.#engine.sha256(text) }
    );
  }

  noteChange(): void {
    this.hasChanged = true;
    this.onChange?.();
  }

  /** `seq` is the call to blame, if there is one. */
  stop(reason: StopReason, detail = "", seq = 0): void {
    this.#isStopping = true;
    this.#add((out) => {
      writeStopReply(out, { reason, detail, blamedCall: seq });
    });
  }

  /** Whether the run is over, or will be at its next turn. Nothing new may be started then. */
  stopIfDue(): boolean {
    if (this.#isStopping || this.#engine.hasFailed) return true;
    if (this.#settings.signal?.aborted) this.stop("cancelled");
    else if (performance.now() >= this.deadline) this.stop("timeout");
    return this.#isStopping;
  }

  /** For a run that has finished and goes on with another entry. */
  restart(): void {
    this.#isStopping = false;
    this.deadline = performance.now() + this.#settings.timeoutMs;
  }

  close(): void {
    this.#isStopping = true;
  }

  /** The promise that the host's code gave, if it gave one. A synchronous run can't wait for it, and is stopped. */
  awaitable(given: unknown): Promise<unknown> | undefined {
    if (typeof (given as { then?: unknown } | null | undefined)?.then !== "function") return undefined;
    if (!this.#settings.isAsync) this.stop("cannotWait");
    return Promise.resolve(given);
  }

  /** Moves the replies to the engine's inbox, and returns their size. */
  post(): number {
    if (!this.#writer) return 0;
    const size = this.#engine.post(this.#writer);
    this.#engine.returnWriter(this.#writer);
    this.#writer = undefined;
    return size;
  }

  /** Returns the bytes of the value, if it is a container and so has to be copied. */
  #write(answer: Answer, timing: Timing): Uint8Array | undefined {
    if (answer.outcome === "tooLarge") this.stop("tooMuchData");
    return this.#add(
      (out) => {
        const start = writeAnswerReply(out, answer, timing);
        this.lastAnswerBytes = out.size - start;
        return typeof answer.value === "object" && answer.value !== null ? out.bytes.subarray(start) : undefined;
      },
      answer.to === "call" ? largestMessageFor(this.#settings) : undefined,
    );
  }

  #add<T>(write: (out: ByteWriter) => T, limit = LARGEST_MESSAGE): T {
    const out = (this.#writer ??= this.#engine.takeWriter());
    const start = out.size;
    out.limit = Math.min(start + limit, LARGEST_MESSAGE);
    try {
      return write(out);
    } catch (thrown) {
      out.size = start;
      throw thrown;
    } finally {
      this.noteChange();
    }
  }
}
