// Pairs a run's task events into spans. A script can start millions of tasks, so it keeps the first and counts the rest.
import type { TaskEvent } from "myxo-wasm";
import { clip } from "./preview";
import type { TaskSpan, Timeline } from "./protocol";

const MOST_SPANS = 200;
const NAME_LENGTH = 60;

export class TimelineRecorder {
  /** By task id, in the order that they started. */
  readonly #spans = new Map<number, TaskSpan>();
  #count = 0;
  #running = 0;
  #mostAtOnce = 0;

  add(event: TaskEvent): void {
    const { id, name, file, line, worker, time } = event;
    if (event.type === "end") {
      this.#running -= 1;
      const span = this.#spans.get(id);
      if (span) this.#spans.set(id, { ...span, end: time, outcome: event.outcome });
      return;
    }
    this.#count += 1;
    this.#running += 1;
    this.#mostAtOnce = Math.max(this.#mostAtOnce, this.#running);
    if (this.#spans.size < MOST_SPANS) {
      this.#spans.set(id, {
        name: clip(name, NAME_LENGTH),
        file,
        line,
        worker,
        start: time,
        end: time,
        outcome: "lost",
      });
    }
  }

  /** Whole once the run has returned: by then every task has ended. */
  get timeline(): Timeline {
    return { spans: [...this.#spans.values()], count: this.#count, mostAtOnce: this.#mostAtOnce };
  }
}
