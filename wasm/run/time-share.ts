// Shares one budget of time among all the runs on this thread, so that the event loop keeps turning however many are busy.
//
// Runs take turns from two queues alternately, so neither can starve the other. One has the runs that have just started
// or waited for their host, in order of arrival. The other has those that only compute, least served first.
import { nextTurn } from "#platform";

/** How long the runs together may keep the thread before the event loop gets a turn. */
const SLICE_MS = 8;
/** How far ahead of the busy runs a newcomer starts: enough for a short script to finish without waiting for them all. */
const HEAD_START_MS = 4;

interface Waiter {
  servedMs: number;
  takeTurn: () => void;
}

const woken: Waiter[] = [];
const busy: Waiter[] = [];
/** Undefined if the event loop has turned since a run last did. */
let sliceEnd: number | undefined;
let isServing = false;
let prefersWoken = true;
/** The `servedMs` of the busy run that went last. */
let frontierMs = 0;

/** Opens a slice if there is none. */
function hasTimeLeft(now: number): boolean {
  if (sliceEnd !== undefined) return now < sliceEnd;
  sliceEnd = now + SLICE_MS;
  void nextTurn().then(() => {
    sliceEnd = undefined;
    return serve();
  });
  return true;
}

async function serve(): Promise<void> {
  if (isServing) return;
  isServing = true;
  while (woken.length + busy.length > 0 && hasTimeLeft(performance.now())) {
    const takesWoken = busy.length === 0 || (prefersWoken && woken.length > 0);
    prefersWoken = !takesWoken;
    (takesWoken ? woken : busy).shift()?.takeTurn();
    await Promise.resolve(); // Lets that run ask for its next turn.
  }
  isServing = false;
}

/** One run's share. */
export class TimeShare {
  /** Set it when the run has waited for something other than the thread. */
  hasWaited = true;
  #servedMs = 0;

  /** Calls `work` now if no run is ahead and the slice has time left, and otherwise when its turn comes. */
  take<T>(work: () => T): T | Promise<T> {
    const now = performance.now();
    if (woken.length + busy.length === 0 && hasTimeLeft(now)) {
      this.hasWaited = false;
      return work();
    }
    const servedMs = (this.#servedMs = Math.max(this.#servedMs, frontierMs - HEAD_START_MS));
    return new Promise((resolve, reject) => {
      const takeTurn = (): void => {
        try {
          resolve(this.#measure(work));
        } catch (thrown) {
          // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- it passes on what the host threw.
          reject(thrown);
        }
      };
      if (this.hasWaited) woken.push({ servedMs, takeTurn });
      else busy.splice(busy.findLastIndex((other) => other.servedMs <= servedMs) + 1, 0, { servedMs, takeTurn });
      void serve();
    });
  }

  #measure<T>(work: () => T): T {
    const { hasWaited } = this;
    this.hasWaited = false;
    if (hasWaited) return work();
    frontierMs = Math.max(frontierMs, this.#servedMs);
    const startedAt = performance.now();
    const result = work();
    this.#servedMs += performance.now() - startedAt;
    return result;
  }
}
