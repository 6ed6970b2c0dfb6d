// Runs one run's tasks on its own thread, one after another and a slice at a time, where no worker can be waited for.
import type { Engine } from "../engine/engine.js";
import { Task } from "./task.js";
import type { Executor, Job } from "./job.js";
import type { Reply } from "../platform/task-thread.js";

export class InTurn implements Executor {
  readonly #engine: Engine;
  /** The first is the one that is running. */
  #jobs: Job[] = [];
  #task: Task | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  submit(job: Job): void {
    this.#jobs.push(job);
  }

  cancel(job: Job): void {
    if (this.#task && job === this.#jobs[0])
      this.#end(job, this.#engine.hasFailed ? "the engine failed" : this.#task.cancel());
    else this.#jobs = this.#jobs.filter((other) => other !== job);
  }

  poll(): boolean {
    const job = this.#jobs.at(0);
    if (!job) return false;
    if (!this.#task) {
      job.onStart(null);
      this.#task = new Task(this.#engine, job.request, performance.now() + job.msLeft());
    }
    const report = this.#task.advance();
    if (report) this.#end(job, report);
    return true;
  }

  #end(job: Job, reply: Reply): void {
    this.#task?.dispose();
    this.#task = undefined;
    this.#jobs.shift();
    job.onEnd(reply);
  }
}
