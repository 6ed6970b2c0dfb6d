// One task, running on this thread's engine. Its request and its report are opaque bytes.
import type { TaskHandle } from "#engine";
import type { Engine } from "../engine/load.js";

const STEPS_PER_TURN = 50_000;

export class Task {
  readonly #engine: Engine;
  readonly #handle: TaskHandle;

  /** `deadline` is on this thread's `performance.now()`. It ends only an operation too long for a turn. */
  constructor(engine: Engine, request: Uint8Array, deadline: number) {
    this.#engine = engine;
    this.#handle = new engine.bindings.TaskHandle(
      engine.send((out) => {
        out.sized(request);
      }),
      deadline,
    );
  }

  /** One turn. Returns the report once there is one, after which only `dispose` may be called. */
  advance(): Uint8Array | undefined {
    const report = this.#engine.receive(this.#handle.advance(STEPS_PER_TURN)).sized();
    if (report.length > 0) return report;
    if (this.#handle.isHot()) this.#engine.compileHotCode(this.#handle);
    return undefined;
  }

  /** The report of a task that is given up, which has the steps that it took. Only `dispose` may follow. */
  cancel(): Uint8Array {
    return this.#engine.receive(this.#handle.cancel()).sized();
  }

  dispose(): void {
    this.#handle.delete();
    this.#engine.freeDeadCode();
  }
}
