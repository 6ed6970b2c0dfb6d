// The gateway's workers. A job gets an idle one while there is any to be had, and one that is stuck is replaced.
import { Worker } from "node:worker_threads";
import { leavesOutcomeUnknown, messageOf, NotPerformed } from "../../wasm/base/errors.js";
import type { ProgressContext } from "../../wasm/mcp/client.js";
import type { Value } from "../../wasm/types.js";
import type { Config } from "./config.js";
import { log } from "./identity.js";
import { type FromWorker, type Job, PULSE_MS, type Reply, type ToWorker, type WorkerSetup } from "./messages.js";

/** A worker that has missed this many checks gets no job, and after the second figure is ended. */
const STALLED = 2;
const STUCK = 80;
const CHECK_MS = 2 * PULSE_MS;

export interface JobHost {
  signal: AbortSignal;
  call(name: string, args: Record<string, Value>, context: ProgressContext): unknown;
}

interface OpenJob extends JobHost {
  end(reply: Reply): void;
}

const LOST: Reply = {
  text: JSON.stringify({
    error: "The script's worker was lost. In a minute, send the same script to go on with its run.",
  }),
  isError: true,
};

class Member {
  readonly jobs = new Map<number, OpenJob>();
  missedChecks = 0;
  readonly #worker: Worker;
  readonly #pulse = new Int32Array(new SharedArrayBuffer(4));
  readonly #calls = new Map<number, AbortController>();
  #jobCount = 0;

  constructor({ store, account, limits }: Config, onExit: () => void) {
    const workerData: WorkerSetup = { store, account, limits, pulse: this.#pulse };
    this.#worker = new Worker(new URL("worker-main.js", import.meta.url), { workerData });
    const watchdog = setInterval(() => this.#checkPulse(), CHECK_MS).unref();
    this.#worker.on("message", (message: FromWorker) => this.#hear(message));
    this.#worker.on("error", (thrown) => log(`a worker failed: ${messageOf(thrown)}`));
    this.#worker.on("exit", () => {
      clearInterval(watchdog);
      onExit();
      for (const call of this.#calls.values()) call.abort();
      for (const job of this.jobs.values()) job.end(LOST);
    });
  }

  perform(job: Job, host: JobHost): Promise<Reply> {
    const id = ++this.#jobCount;
    const cancel = (): void => this.#send({ type: "cancel", id });
    return new Promise((resolve) => {
      const end = (reply: Reply): void => {
        host.signal.removeEventListener("abort", cancel);
        this.jobs.delete(id);
        resolve(reply);
      };
      this.jobs.set(id, { ...host, end });
      this.#send({ type: "job", id, job });
      host.signal.addEventListener("abort", cancel);
      if (host.signal.aborted) cancel();
    });
  }

  cancelAll(): void {
    for (const id of this.jobs.keys()) this.#send({ type: "cancel", id });
  }

  #checkPulse(): void {
    this.missedChecks = Atomics.exchange(this.#pulse, 0, 0) > 0 ? 0 : this.missedChecks + 1;
    if (this.missedChecks === STUCK) void this.#worker.terminate();
  }

  #send(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  #hear(message: FromWorker): void {
    if (message.type === "reply") this.jobs.get(message.id)?.end(message.reply);
    if (message.type === "abandon") this.#calls.get(message.id)?.abort();
    if (message.type === "call") void this.#call(message);
  }

  async #call({ id, job, name, args, callId }: FromWorker & { type: "call" }): Promise<void> {
    const controller = new AbortController();
    this.#calls.set(id, controller);
    try {
      const result = await this.jobs.get(job)?.call(name, args, { callId, signal: controller.signal });
      this.#send({ type: "answer", id, result });
    } catch (thrown) {
      const kind =
        thrown instanceof NotPerformed ? "NotPerformed" : leavesOutcomeUnknown(thrown) ? "OutcomeUnknown" : "Error";
      this.#send({ type: "answer", id, failure: { name: kind, message: messageOf(thrown) } });
    } finally {
      this.#calls.delete(id);
    }
  }
}

export class Pool {
  readonly #config: Config;
  readonly #members = new Set<Member>();
  readonly #replies = new Set<Promise<Reply>>();

  constructor(config: Config) {
    this.#config = config;
    this.#add();
  }

  async perform(job: Job, host: JobHost): Promise<Reply> {
    const reply = this.#choose().perform(job, host);
    this.#replies.add(reply);
    return reply.finally(() => this.#replies.delete(reply));
  }

  /** Cancels every run, and waits until each has saved its state. */
  async stop(): Promise<void> {
    for (const member of this.#members) member.cancelAll();
    await Promise.all(this.#replies);
  }

  #choose(): Member {
    const moving = [...this.#members].filter(({ missedChecks }) => missedChecks < STALLED);
    const least = moving.sort((a, b) => a.jobs.size - b.jobs.size).at(0);
    if (least?.jobs.size === 0) return least;
    // Stalled workers don't count, up to as many again.
    const hasRoom = moving.length < this.#config.workers && this.#members.size < 2 * this.#config.workers;
    return hasRoom ? this.#add() : (least ?? [...this.#members][0]);
  }

  #add(): Member {
    const member: Member = new Member(this.#config, () => this.#members.delete(member));
    this.#members.add(member);
    return member;
  }
}
