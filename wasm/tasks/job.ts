// What a run hands over to have a task done, and what takes it: the pool, or its own thread.
import type { Reply } from "../platform/task-thread.js";

/** Its methods are called in the middle of an executor's work, so they must not throw or call the executor. */
export interface Job {
  /** Owners take turns, and the jobs of one start in the order that they came. */
  readonly owner: object;
  readonly request: Uint8Array;
  msLeft(): number;
  onStart(worker: number | null): void;
  /** The task's report, or why there is none. It isn't called for a job that was cancelled before it started. */
  onEnd(reply: Reply): void;
}

export interface Executor {
  submit(job: Job): void;
  cancel(job: Job): void;
  /** Does what can be done without waiting. True if there is more of that. */
  poll(): boolean;
  /** Sleeps for at most `ms`, and less if there may be something to `poll` for. */
  block?(ms: number): void;
}
