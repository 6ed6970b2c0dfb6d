// Has one run's tasks done, answers the run with their reports, and tells the host's `onTask` of them.
import type { Engine } from "../engine/load.js";
import { InTurn } from "../tasks/in-turn.js";
import type { Executor, Job } from "../tasks/job.js";
import type { Reply } from "../platform/task-thread.js";
import { sharedPool } from "../tasks/shared.js";
import type { TaskEvent as TaskRequest } from "../engine/engine-messages.generated.js";
import type { Replies } from "../journal/replies.js";
import type { Settings } from "./settings.js";
import type { TaskEvent } from "../types.js";
import { Encoded } from "../engine/wire.js";

interface OpenTask {
  readonly job: Job;
  started?: TaskEvent;
  /** It stays open until it has reported the steps that it took. */
  isCancelled?: boolean;
}

export class Tasks {
  readonly #engine: Engine;
  readonly #replies: Replies;
  readonly #startedAt: number;
  readonly #settings: Settings;
  #executor: Executor | undefined;
  readonly #open = new Map<number, OpenTask>();
  /** Tasks that the run has asked for, and that start once its replay is over. */
  readonly #expected: number[] = [];
  #cancelledUpTo = 0;
  #isClosed = false;
  /** The pool may report during another run's turn. What could throw, or is the host's code, waits here for ours. */
  readonly #news: (() => void)[] = [];

  constructor(engine: Engine, replies: Replies, settings: Settings, startedAt: number) {
    this.#startedAt = startedAt;
    this.#engine = engine;
    this.#replies = replies;
    this.#settings = settings;
  }

  expect(id: number): void {
    this.#expected.push(id);
  }

  start({ id, name, file, line, request }: TaskRequest): void {
    if (this.#expected[0] === id) this.#expected.shift();
    // A replay asks late for a task that its journal has no report of, by when it may have been cancelled.
    if (id <= this.#cancelledUpTo) return;
    const task: OpenTask = {
      job: {
        owner: this,
        request,
        msLeft: () => this.#replies.deadline - performance.now(),
        onStart: (worker) =>
          this.#tell(
            (task.started = {
              type: "start",
              id,
              name,
              ...(file !== undefined && { file }),
              line,
              worker,
              time: this.#now,
            }),
          ),
        onEnd: (reply) => {
          if (!this.#open.delete(id)) return;
          if (!task.isCancelled) this.#tellOfEnd(task, typeof reply === "string" ? "lost" : "finished");
          this.#post(() => this.#answer(id, reply));
        },
      },
    };
    this.#open.set(id, task);
    this.#executor ??= sharedPool(this.#engine.module, !this.#settings.isAsync) ?? new InTurn(this.#engine);
    this.#executor.submit(task.job);
  }

  /** The run waits for an answer from each, so that it can charge their steps. */
  cancel(upTo: number): void {
    this.#cancelledUpTo = upTo;
    const unstarted = this.#expected.splice(0);
    for (const [id, task] of this.#open) {
      if (task.isCancelled) continue;
      task.isCancelled = true;
      this.#tellOfEnd(task, "cancelled");
      if (!task.started && this.#open.delete(id)) unstarted.push(id);
      this.#executor?.cancel(task.job);
    }
    if (this.#isClosed) return;
    for (const id of unstarted)
      this.#replies.answerUnrecorded({ to: "task", id, outcome: "threw", value: "cancelled", ms: 0 });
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
    this.#isClosed = true;
    if (this.#open.size > 0) this.cancel(Infinity);
  }

  get #now(): number {
    return performance.now() - this.#startedAt;
  }

  #post(deliver: () => void): void {
    this.#news.push(deliver);
    this.#replies.noteChange();
  }

  #tell(event: TaskEvent): void {
    const { onTask } = this.#settings;
    if (onTask) this.#post(() => onTask({ ...event }));
  }

  #tellOfEnd({ started }: OpenTask, outcome: "finished" | "cancelled" | "lost"): void {
    if (started) this.#tell({ ...started, type: "end", outcome, time: this.#now });
  }

  #answer(id: number, reply: Reply): void {
    if (this.#isClosed) return;
    if (typeof reply === "string") this.#replies.answer({ to: "task", id, outcome: "threw", value: reply, ms: 0 });
    else this.#replies.answer({ to: "task", id, outcome: "returned", value: new Encoded(reply), ms: 0 });
  }
}
