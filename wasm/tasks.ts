// Runs the tasks that one run asks for, in turn on this thread, and answers it with their reports.
import type { Engine } from "./engine.js";
import type { TaskEvent } from "./protocol.js";
import type { Replies } from "./replies.js";
import { Task } from "./task.js";
import { Encoded } from "./wire.js";

export class Tasks {
  readonly #engine: Engine;
  readonly #replies: Replies;
  #queue: TaskEvent[] = [];
  #current: { id: number; task: Task } | undefined;
  #cancelledUpTo = 0;

  constructor(engine: Engine, replies: Replies) {
    this.#engine = engine;
    this.#replies = replies;
  }

  /** A replay asks late for a task that its journal has no report of, by when it may have been cancelled. */
  start(event: TaskEvent): void {
    if (event.id > this.#cancelledUpTo) this.#queue.push(event);
  }

  cancel(upTo: number): void {
    this.#cancelledUpTo = upTo;
    this.#queue = [];
    this.#current?.task.dispose();
    this.#current = undefined;
  }

  /** Gives a task a turn on this thread. False if none needs one. */
  work(): boolean {
    if (!this.#current) {
      const next = this.#queue.shift();
      if (!next) return false;
      this.#current = { id: next.id, task: new Task(this.#engine, next.request, this.#replies.deadline) };
    }
    const { id, task } = this.#current;
    const report = task.advance();
    if (report) {
      task.dispose();
      this.#current = undefined;
      this.#replies.answer({ to: "task", id, outcome: "returned", value: new Encoded(report), ms: 0 });
    }
    return true;
  }

  close(): void {
    this.cancel(Infinity);
  }
}
