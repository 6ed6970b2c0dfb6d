// Runs one run's tasks on its own thread, one after another and a slice at a time, where no worker can be waited for.
import type { Engine } from "../instance.js";
import { Task } from "../task.js";
import type { Executor, Job } from "./job.js";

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
    if (job === this.#jobs[0]) {
      this.#task?.dispose();
      this.#task = undefined;
    }
    this.#jobs = this.#jobs.filter((other) => other !== job);
  }

  poll(): boolean {
    const job = this.#jobs.at(0);
    if (!job) return false;
    if (!this.#task) {
      job.onStart(null);
      this.#task = new Task(this.#engine, job.request, performance.now() + job.msLeft());
    }
    const report = this.#task.advance();
    if (report) {
      this.cancel(job);
      job.onEnd(report);
    }
    return true;
  }
}
