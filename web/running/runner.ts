// The page's handle on the script-runner worker. Only a worker that breaks or stops answering is replaced.
import { lendWorkers, NotPerformed, type WorkerLoan } from "myxo-wasm";
import { messageOf } from "../../wasm/base/errors";
import type { ApprovalRequest, FromRunner, Job, PageCall, Report, ToRunner } from "../../worker/playground/protocol";
import { type Capability, titledParametersOf } from "./host";

/** How long a worker has to answer Stop. A healthy one takes milliseconds. */
const STOP_GRACE_MS = 3000;

export type Ending =
  | { type: "finished"; report: Report }
  | { type: "broken"; reason: string }
  /** The worker ignored Stop and was terminated, with the ledger inside it. */
  | { type: "terminated" };

/** The page's side of a run. */
interface Hooks {
  capabilities: readonly Capability[];
  onOutput: (text: string) => void;
  /** The call waits for `decide`. */
  onApproval: (call: ApprovalRequest) => void;
}

interface ActiveRun extends Hooks {
  ended: AbortController;
  resolve: (ending: Ending) => void;
  stopTimer?: ReturnType<typeof setTimeout>;
}

export class Runner {
  /** The task workers, which live and die with `#worker`. */
  #loan: WorkerLoan | undefined;
  #worker: Worker | undefined;
  #active: ActiveRun | undefined;

  get busy(): boolean {
    return this.#active !== undefined;
  }

  warmUp(): void {
    this.#worker ??= this.#startWorker();
  }

  /** Resolves however the run ends. */
  run(script: Omit<Job, "capabilities">, hooks: Hooks): Promise<Ending> {
    if (this.busy) throw new Error("a runner takes one script at a time");
    const capabilities = hooks.capabilities.map((capability) => ({
      name: capability.name,
      onPage: capability.call !== undefined,
      parameters: script.options.language === "python" ? titledParametersOf(capability) : undefined,
    }));
    return new Promise((resolve) => {
      this.#active = { ...hooks, resolve, ended: new AbortController() };
      this.#send({ type: "run", job: { ...script, capabilities } });
    });
  }

  decide(id: number, approved: boolean): void {
    if (this.#active) this.#send({ type: "answer", id, answer: { value: approved } });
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
    const worker = new Worker(new URL("../../worker/playground/script-runner.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromRunner>) => {
      if (data.type === "output") this.#active?.onOutput(data.text);
      else if (data.type === "approval") this.#active?.onApproval(data.call);
      else if (data.type === "call") void this.#serve(worker, data);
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

  async #serve(worker: Worker, { id, cap, args, callId }: PageCall): Promise<void> {
    if (!this.#active) return;
    const { capabilities, ended } = this.#active;
    try {
      const value = await capabilities.find(({ name }) => name === cap)?.call?.(args, { signal: ended.signal, callId });
      worker.postMessage({ type: "answer", id, answer: { value } } satisfies ToRunner);
    } catch (thrown) {
      const answer = { message: messageOf(thrown), notPerformed: thrown instanceof NotPerformed };
      worker.postMessage({ type: "answer", id, answer } satisfies ToRunner);
    }
  }

  #send(message: ToRunner): void {
    this.warmUp();
    this.#worker?.postMessage(message);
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
    this.#active?.ended.abort();
    this.#active?.resolve(ending);
    this.#active = undefined;
  }
}
