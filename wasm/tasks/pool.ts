// Shares a few workers among the tasks of every run on this thread. It only moves bytes: the engine leases the fuel
// and memory, and puts the results in order.
import { messageOf } from "../base/errors.js";
import type { Executor, Job } from "./job.js";
import { Bell } from "./mailbox.js";
import { CHECK_MS, Member } from "./member.js";
import type { Reply, StartThread } from "../platform/task-thread.js";

export interface PoolOptions {
  start: StartThread;
  module: WebAssembly.Module;
  size: number;
  canShareMemory: boolean;
}

interface Seat {
  readonly member: Member;
  isStarting: boolean;
  job?: Job;
}

export class Pool implements Executor {
  readonly #options: PoolOptions;
  readonly #bell: Bell | undefined;
  /** By worker index. A worker that is gone leaves its place to the next. */
  readonly #seats: (Seat | undefined)[];
  /** By owner, whose turn is next first. None is empty. */
  readonly #queues = new Map<object, Job[]>();
  #watch: ReturnType<typeof setInterval> | undefined;
  #checkedAt = 0;

  constructor(options: PoolOptions) {
    this.#options = options;
    this.#bell = options.canShareMemory ? new Bell() : undefined;
    this.#seats = Array.from({ length: options.size });
  }

  submit(job: Job): void {
    const queue = this.#queues.get(job.owner) ?? [];
    this.#queues.set(job.owner, [...queue, job]);
    this.#dispatch();
  }

  cancel(job: Job): void {
    const rest = this.#queues.get(job.owner)?.filter((queued) => queued !== job) ?? [];
    if (rest.length > 0) this.#queues.set(job.owner, rest);
    else this.#queues.delete(job.owner);

    this.#seats.find((seat) => seat?.job === job)?.member.cancel();
    this.#watchIfBusy();
  }

  /** Does what the event loop would, for a thread that isn't giving it a turn. */
  poll(): boolean {
    for (const seat of this.#seats) seat?.member.poll();
    if (performance.now() - this.#checkedAt >= CHECK_MS) this.#check();
    return false;
  }

  /** It needs shared memory. */
  block(ms: number): void {
    this.#bell?.wait(Math.min(ms, CHECK_MS));
  }

  #check(): void {
    this.#checkedAt = performance.now();
    for (const seat of this.#seats) seat?.member.check();
  }

  #takeJob(): Job | undefined {
    const next = this.#queues.entries().next();
    if (next.done) return undefined;
    const [owner, [job, ...rest]] = next.value;
    this.#queues.delete(owner);
    if (rest.length > 0) this.#queues.set(owner, rest);
    return job;
  }

  /** Whether more jobs wait than there are workers on their way. */
  get #isShortHanded(): boolean {
    let waiting = 0;
    for (const queue of this.#queues.values()) waiting += queue.length;
    return waiting > this.#seats.filter((seat) => seat?.isStarting).length;
  }

  #dispatch(): void {
    for (const [index, seat] of this.#seats.entries()) {
      if (!seat?.member.isIdle) continue;
      const job = (seat.job = this.#takeJob());
      if (!job) break;
      job.onStart(index);
      seat.member.perform(job.request, job.msLeft());
    }
    while (this.#seats.includes(undefined) && this.#isShortHanded) this.#startWorker(this.#seats.indexOf(undefined));
    this.#watchIfBusy();
  }

  #startWorker(index: number): void {
    try {
      const member = new Member(this.#options.start, this.#options.module, this.#bell, (reply) => {
        this.#handleReply(index, seat, reply);
      });
      const seat: Seat = (this.#seats[index] = { member, isStarting: true });
    } catch (thrown) {
      this.#failToStart(messageOf(thrown));
    }
  }

  /** Each failure costs a job, so that a worker that can never start is not tried for ever. */
  #failToStart(reason: string): void {
    this.#takeJob()?.onEnd(`its worker could not start: ${reason}`);
  }

  #handleReply(index: number, seat: Seat, reply: Reply): void {
    if (typeof reply === "string") {
      this.#seats[index] = undefined;
      if (seat.isStarting) this.#failToStart(reply);
      else seat.job?.onEnd(`its worker died: ${reply}`);
    } else {
      seat.job?.onEnd(reply);
    }
    seat.job = undefined;
    seat.isStarting = false;
    this.#dispatch();
  }

  /** The timer is also all that keeps Node alive, so it runs only while a job waits or a worker has one. */
  #watchIfBusy(): void {
    const isAtWork = (seat?: Seat): boolean => seat !== undefined && !seat.isStarting && !seat.member.isIdle;
    if (this.#queues.size > 0 || this.#seats.some(isAtWork)) {
      this.#watch ??= setInterval(() => this.#check(), CHECK_MS);
    } else {
      clearInterval(this.#watch);
      this.#watch = undefined;
    }
  }
}
