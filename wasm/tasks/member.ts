// One worker as the pool sees it: passes orders in and replies out, and decides when it is to be given up on.
import { type Bell, Mailbox } from "./mailbox.js";
import type { FromWorker, Reply, StartThread, Thread } from "../platform/task-thread.js";

/** Time is counted in checks, so that a process that was suspended doesn't blame its workers for the gap. */
export const CHECK_MS = 250;
const LONGEST_SILENCE_MS = 10_000;
const LONGEST_CANCELLATION_MS = 1000;

export class Member {
  #state: "starting" | "idle" | "working" | "cancelling" | "gone" = "starting";
  #msToLive = LONGEST_SILENCE_MS;
  readonly #mailbox: Mailbox | undefined;
  readonly #thread: Thread;
  readonly #onReply: (reply: Reply) => void;

  /** `onReply` gets bytes when the worker has started or ended a task, and a reason, once, when it is gone. */
  constructor(start: StartThread, module: WebAssembly.Module, bell: Bell | undefined, onReply: (reply: Reply) => void) {
    this.#onReply = onReply;
    this.#mailbox = bell && new Mailbox();
    this.#thread = start({
      onMessage: (message) => this.#hear(message),
      onDeath: (reason) => this.#settle(reason),
    });
    const shared = bell && this.#mailbox && { bell: bell.buffer, mailbox: this.#mailbox.buffer };
    this.#thread.post({ type: "setUp", module, shared });
  }

  get isIdle(): boolean {
    return this.#state === "idle";
  }

  perform(request: Uint8Array, msLeft: number): void {
    this.#state = "working";
    this.#msToLive = LONGEST_SILENCE_MS;
    this.#mailbox?.cancelled.swap(false);
    this.#thread.post({ type: "task", request, msLeft });
  }

  cancel(): void {
    this.#state = "cancelling";
    this.#msToLive = LONGEST_CANCELLATION_MS;
    if (this.#mailbox) this.#mailbox.cancelled.swap(true);
    else this.#thread.post({ type: "cancel" });
  }

  poll(): void {
    const reply = this.#mailbox?.receive();
    if (reply !== undefined) this.#settle(reply);
  }

  /** Call it every `CHECK_MS`. It is the only way to learn of a death while blocked, or of a silent one in a browser. */
  check(): void {
    if (this.isIdle) return;
    this.#msToLive -= CHECK_MS;
    if (this.#mailbox?.beat.swap(false)) this.#noteBeat();
    if (this.#msToLive < 0) this.#settle(`it gave no sign of life for ${LONGEST_SILENCE_MS / 1000} seconds`);
  }

  #noteBeat(): void {
    if (this.#state === "working") this.#msToLive = LONGEST_SILENCE_MS;
  }

  #hear(message: FromWorker): void {
    switch (message.type) {
      case "reply":
        this.#settle(message.reply);
        break;
      case "beat":
        this.#noteBeat();
        break;
      case "ring":
        this.#mailbox?.rung.swap(false);
        this.poll();
        break;
    }
  }

  #settle(reply: Reply): void {
    if (this.#state === "gone") return;
    this.#state = typeof reply === "string" ? "gone" : "idle";
    if (this.#state === "gone") this.#thread.terminate();
    this.#onReply(reply);
  }
}
