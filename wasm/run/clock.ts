// Tells a run the time: when it asks, and when one of its timers comes due. A replay's clock goes on from its journal's.
import type { Replies } from "../journal/replies.js";

export class Clock {
  readonly #replies: Replies;
  #zero: number;
  #nextTimerMs = Infinity;
  #announcedMs = Infinity;

  constructor(replies: Replies, startedAt: number) {
    this.#replies = replies;
    this.#zero = startedAt;
  }

  /** When the run must next be told the time, on the clock of `performance.now()`. */
  get alarm(): number {
    const isDue = this.#nextTimerMs !== this.#announcedMs && !this.#replies.recorder?.forbidsNews;
    return isDue ? this.#zero + this.#nextTimerMs : Infinity;
  }

  continueFrom(ms: number): void {
    this.#zero = performance.now() - ms;
  }

  answer(id: number, ms = performance.now() - this.#zero): void {
    if (id !== 0) this.#announcedMs = Infinity; // A new timer may follow, with the same time as the last.
    this.#replies.answer({ to: "clock", id, outcome: "returned", value: ms, ms: 0 });
  }

  /** After each turn. */
  setNextTimer(ms: number): void {
    this.#nextTimerMs = ms;
  }

  /** Before each turn. The run hears of it at its next switch of fibers, so once is enough. */
  ringIfDue(): void {
    if (this.#nextTimerMs === Infinity || performance.now() < this.alarm) return;
    this.#announcedMs = this.#nextTimerMs;
    this.answer(0, Math.max(performance.now() - this.#zero, this.#nextTimerMs));
  }
}
