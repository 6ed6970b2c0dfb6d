// Has one run's tasks done, answers the run with their reports, and tells the host's `onTask` of them.
import type { Engine } from "./engine.js";
import { InTurn } from "./pool/in-turn.js";
import type { Executor, Job } from "./pool/job.js";
import type { Reply } from "./pool/protocol.js";
import { sharedPool } from "./pool/shared.js";
import type { TaskEvent as TaskRequest } from "./protocol.js";
import type { Replies } from "./replies.js";
import type { Settings } from "./settings.js";
import type { TaskEvent } from "./types.js";
import { Encoded } from "./wire.js";

interface OpenTask {
  readonly job: Job;
  started?: TaskEvent;
}

export class Tasks {
  readonly #engine: Engine;
  readonly #replies: Replies;
  readonly #startedAt: number;
  readonly #settings: Settings;
  #executor: Executor | undefined;
  readonly #open = new Map<number, OpenTask>();
  #cancelledUpTo = 0;
  /** The pool may report during another run's turn. What could throw, or is the host's code, waits here for ours. */
  readonly #news: (() => void)[] = [];

  constructor(engine: Engine, replies: Replies, settings: Settings, startedAt: number) {
    this.#startedAt = startedAt;
    this.#engine = engine;
    this.#replies = replies;
    this.#settings = settings;
  }

  start({ id, name, line, request }: TaskRequest): void {
    // A replay asks late for a task that its journal has no report of, by when it may have been cancelled.
    if (id <= this.#cancelledUpTo) return;
    const task: OpenTask = {
      job: {
        owner: this,
        request,
        msLeft: () => this.#replies.deadline - performance.now(),
        onStart: (worker) => this.#tell((task.started = { type: "start", id, name, line, worker, time: this.#now })),
        onEnd: (reply) => {
          this.#end(id, task, typeof reply === "string" ? "lost" : "finished");
          this.#post(() => this.#answer(id, reply));
        },
      },
    };
    this.#open.set(id, task);
    this.#executor ??= sharedPool(this.#engine.module, !this.#settings.isAsync) ?? new InTurn(this.#engine);
    this.#executor.submit(task.job);
  }

  cancel(upTo: number): void {
    this.#cancelledUpTo = upTo;
    if (this.#open.size === 0) return;
    for (const [id, task] of this.#open) {
      this.#executor?.cancel(task.job);
      this.#end(id, task, "cancelled");
    }
  }

  /** Does what the tasks need of this thread. False if that was nothing. */
  work(): boolean {
    const hasMore = this.#open.size > 0 && this.#executor?.poll() === true;
    return this.deliverNews() || hasMore;
  }

  /** For a synchronous run that has nothing to do. `until` is on the clock of `performance.now()`. */
  block(until: number): void {
    if (this.#open.size > 0) this.#executor?.block?.(until - performance.now());
  }

  /** Call it once more after `close`, for the ends of the tasks that were cut off. False if there was none. */
  deliverNews(): boolean {
    if (this.#news.length === 0) return false;
    for (const deliver of this.#news.splice(0)) deliver();
    return true;
  }

  close(): void {
    this.cancel(Infinity);
  }

  get #now(): number {
    return performance.now() - this.#startedAt;
  }

  #post(deliver: () => void): void {
    this.#news.push(deliver);
    this.#replies.onChange?.();
  }

  #tell(event: TaskEvent): void {
    const { onTask } = this.#settings;
    if (onTask) this.#post(() => onTask({ ...event }));
  }

  #end(id: number, { started }: OpenTask, outcome: "finished" | "cancelled" | "lost"): void {
    this.#open.delete(id);
    if (started) this.#tell({ ...started, type: "end", outcome, time: this.#now });
  }

  #answer(id: number, reply: Reply): void {
    if (id <= this.#cancelledUpTo) return;
    if (typeof reply === "string") this.#replies.answer({ to: "task", id, outcome: "threw", value: reply, ms: 0 });
    else this.#replies.answer({ to: "task", id, outcome: "returned", value: new Encoded(reply), ms: 0 });
  }
}
