// The page's handle on the script-runner worker. Only a worker that breaks or stops answering is replaced.
import { lendWorkers, type WorkerLoan } from "myxo-wasm";
import type { FromRunner, Report, RunOptions, ToRunner } from "../../worker/protocol";

/** How long a worker has to answer Stop. A healthy one takes milliseconds. */
const STOP_GRACE_MS = 3000;

export type Ending =
  | { type: "finished"; report: Report }
  | { type: "broken"; reason: string }
  /** The worker ignored Stop and was terminated, with the ledger inside it. */
  | { type: "terminated" };

interface ActiveRun {
  onOutput: (text: string) => void;
  resolve: (ending: Ending) => void;
  stopTimer?: ReturnType<typeof setTimeout>;
}

export class Runner {
  /** The task workers, which live and die with `#worker`. */
  #loan: WorkerLoan | undefined;
  #worker: Worker | undefined = this.#startWorker();
  #active: ActiveRun | undefined;

  get busy(): boolean {
    return this.#active !== undefined;
  }

  /** Resolves however the run ends. */
  run(source: string, options: RunOptions, onOutput: (text: string) => void): Promise<Ending> {
    if (this.busy) throw new Error("a runner takes one script at a time");
    return new Promise((resolve) => {
      this.#active = { onOutput, resolve };
      this.#send({ type: "run", source, options });
    });
  }

  stop(): void {
    if (!this.#active) return;
    this.#send({ type: "stop" });
    this.#active.stopTimer ??= setTimeout(() => this.#discardWorker({ type: "terminated" }), STOP_GRACE_MS);
  }

  dispose(): void {
    this.#discardWorker({ type: "terminated" });
  }

  #startWorker(): Worker {
    const worker = new Worker(new URL("../../worker/script-runner.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromRunner>) => {
      if (data.type === "output") this.#active?.onOutput(data.text);
      else if (data.type === "finished") this.#end(data);
      else this.#discardWorker(data);
    };
    worker.onerror = (event: Event) => {
      // A worker whose file can't be fetched raises a plain Event, with no message.
      const reason = event instanceof ErrorEvent ? event.message : "the script runner could not be downloaded";
      this.#discardWorker({ type: "broken", reason });
    };
    this.#loan = lendWorkers();
    const { port } = this.#loan;
    worker.postMessage({ type: "workers", port } satisfies ToRunner, [port]);
    return worker;
  }

  #send(message: ToRunner): void {
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage(message);
  }

  /** The next run starts a new worker. Starting one here would loop forever on a worker that can't load. */
  #discardWorker(ending: Ending): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#loan?.close();
    this.#loan = undefined;
    this.#end(ending);
  }

  #end(ending: Ending): void {
    clearTimeout(this.#active?.stopTimer);
    this.#active?.resolve(ending);
    this.#active = undefined;
  }
}
