// What the host has to tell a run at its next turn.
import { type ByteWriter, LARGEST_MESSAGE } from "./bytes.js";
import type { Engine } from "./engine.js";
import { StopReason, writeStop } from "./protocol.js";
import type { Settings } from "./settings.js";

/** Data is at most a little larger on the wire than in the heap, so a message past this could never fit. */
export const largestMessageFor = ({ maxMemory }: Settings): number =>
  Math.min(2 * maxMemory + (16 << 20), LARGEST_MESSAGE);

export class Replies {
  /** Called whenever there is something new to post. */
  onReply: (() => void) | undefined;
  isStopping = false;
  readonly #engine: Engine;
  readonly #settings: Settings;
  #writer: ByteWriter | undefined;

  constructor(engine: Engine, settings: Settings) {
    this.#engine = engine;
    this.#settings = settings;
  }

  get isEmpty(): boolean {
    return !this.#writer;
  }

  /** If `write` throws, nothing is added. */
  add<T>(write: (out: ByteWriter) => T): T {
    const out = (this.#writer ??= this.#engine.takeWriter());
    const start = out.size;
    out.limit = Math.min(start + largestMessageFor(this.#settings), LARGEST_MESSAGE);
    try {
      return write(out);
    } catch (thrown) {
      out.size = start;
      throw thrown;
    } finally {
      this.onReply?.();
    }
  }

  stop(reason: number): void {
    this.isStopping = true;
    this.add((out) => {
      writeStop(out, reason);
    });
  }

  /** The promise that a native or a loader gave, if it gave one. A synchronous run can't wait for it, and is stopped. */
  awaitable(given: unknown): Promise<unknown> | undefined {
    if (typeof (given as { then?: unknown } | null | undefined)?.then !== "function") return undefined;
    if (!this.#settings.isAsync) this.stop(StopReason.cannotWait);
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
}
